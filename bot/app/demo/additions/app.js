// Nothing moves under a finger: a button that is redrawn between the press and the release gets no click.

const RELEASE_MS = 80; // on a touch screen, the click comes a little after the release
let isPressing = false;
let releasing;

function setPressing(value) {
  clearTimeout(releasing);
  isPressing = value;
  timeline.hold(value);
}

ui.messageList.addEventListener("pointerdown", (event) => setPressing(event.button === 0), true);
for (const kind of ["pointerup", "pointercancel", "blur"]) {
  window.addEventListener(kind, () => { releasing = setTimeout(setPressing, RELEASE_MS, false); });
}
const installAtOnce = installSnapshot;
installSnapshot = async (...details) => !isPressing && installAtOnce(...details); // the next poll brings it again

// simcord drops an action while another is under way. Here it waits for its turn, unless it is the same one again.

const WAITS_ITS_TURN = ["click", "select", "send_message", "run_command", "modal_submit", "history"];
const waiting = [];
let underWay = null;

function customId(controlKey, part = state.snapshot?.messages[controlKey.split(":")[1]]) {
  if (part?.control_key === controlKey) return part.custom_id;
  return (part?.components ?? []).map((child) => customId(controlKey, child)).find(Boolean);
}

function sendNext() {
  if (actions.admissionBlocked()) return;
  const next = waiting.shift();
  underWay = next?.name;
  if (next) dispatchAtOnce(next.kind, next.body, next.metadata);
}

const dispatchAtOnce = actions.dispatch;
actions.dispatch = (kind, body, metadata) => {
  if (kind === "viewer") waiting.length = 0;
  if (!WAITS_ITS_TURN.includes(kind)) return dispatchAtOnce(kind, body, metadata);
  const named = ["click", "select"].includes(kind) ? { ...body, custom_id: customId(body.control_key) } : body;
  const name = JSON.stringify([kind, named]);
  const isRepeat = (name === underWay && actions.admissionBlocked()) || waiting.some((one) => one.name === name);
  if (!isRepeat) waiting.push({ name, kind, body: named, metadata });
  sendNext();
};
const showActionStatus = updateActionStatus;
updateActionStatus = () => {
  showActionStatus();
  if (waiting.length) setTimeout(sendNext);
};

// The view follows the answer to one's own action. A typed command that cannot be read stays, under its cause.

const complaint = Object.assign(document.createElement("p"), { id: "complaint", role: "alert" });
ui.composerForm.prepend(complaint);
for (const kind of ["input", "change"]) {
  document.addEventListener(kind, () => { complaint.textContent = ""; });
}

const rememberPlainly = rememberReceipt;
rememberReceipt = (receipt) => {
  rememberPlainly(receipt);
  if (receipt.complaint) complaint.textContent = receipt.complaint;
  if (receipt.outcomes.some(({ messageId }) => messageId && !timeline.has(messageId))) timeline.follow();
};

// Enter sends a command that is typed in full, where simcord would only pick it from its list.

ui.composerForm.addEventListener("keydown", (event) => {
  if (event.target !== ui.composer || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  const typed = ui.composer.value.trim().toLowerCase();
  if (!WHOLE_COMMANDS.includes(typed) && !/^\/.*:/.test(typed)) return;
  event.preventDefault();
  event.stopPropagation();
  ui.composerForm.requestSubmit();
}, true);

// A link to a message has Discord's address, but the message is on this page.

for (const kind of ["click", "auxclick"]) {
  document.addEventListener(kind, (event) => {
    const link = event.target.closest?.('a[href^="https://discord.com/"]');
    if (!link) return;
    event.preventDefault();
    timeline.reveal(link.href.split("/").pop());
  }, true);
}
