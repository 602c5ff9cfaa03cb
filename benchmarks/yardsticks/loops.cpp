// The loops of loops.py in C++. The first argument names one, and it reads standard input.
#include <algorithm>
#include <climits>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int seen[1 << 16], stamp;

int mex() {
    int value = 0;
    while (seen[value] == stamp) value++;
    return value;
}

long long squares() {
    int last;
    cin >> last;
    vector<int> values(last + 1);
    for (int n = 0; n <= last; n++) {
        stamp++;
        for (int k = 1; k * k <= n; k++) seen[values[n - k * k]] = stamp;
        values[n] = mex();
    }
    return values[last];
}

long long grundy() {
    int last;
    cin >> last;
    vector<int> values(last + 1);
    for (int n = 0; n <= last; n++) {
        stamp++;
        for (int a = 1; a < n - a; a++) seen[values[a] ^ values[n - a]] = stamp;
        values[n] = mex();
    }
    return values[last];
}

long long sheet() {
    int side;
    cin >> side;
    vector<vector<int>> values(side + 1, vector<int>(side + 1));
    for (int w = 2; w <= side; w++)
        for (int h = 2; h <= side; h++) {
            stamp++;
            for (int k = 2; k <= w - 2; k++) seen[values[k][h] ^ values[w - k][h]] = stamp;
            for (int k = 2; k <= h - 2; k++) seen[values[w][k] ^ values[w][h - k]] = stamp;
            values[w][h] = mex();
        }
    return values[side][side];
}

long long two_ends() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &coin : a) cin >> coin;
    vector<vector<long long>> lead(n + 1, vector<long long>(n + 1));
    for (int l = n - 1; l >= 0; l--)
        for (int r = l + 1; r <= n; r++) lead[l][r] = max(a[l] - lead[l + 1][r], a[r - 1] - lead[l][r - 1]);
    return lead[0][n];
}

long long grid() {
    int h, w;
    cin >> h >> w;
    vector<string> a(h);
    for (auto &row : a) cin >> row;
    vector<vector<int>> lead(h, vector<int>(w));
    for (int r = h - 1; r >= 0; r--)
        for (int c = w - 1; c >= 0; c--) {
            int best = INT_MIN;
            if (r + 1 < h) best = max(best, (a[r + 1][c] == '+' ? 1 : -1) - lead[r + 1][c]);
            if (c + 1 < w) best = max(best, (a[r][c + 1] == '+' ? 1 : -1) - lead[r][c + 1]);
            lead[r][c] = best == INT_MIN ? 0 : best;
        }
    return lead[0][0];
}

int main(int, char **arguments) {
    ios::sync_with_stdio(false);
    string name = arguments[1];
    auto loop = name == "squares" ? squares : name == "grundy" ? grundy : name == "sheet" ? sheet
              : name == "ends" ? two_ends : grid;
    cout << loop() << "\n";
}
