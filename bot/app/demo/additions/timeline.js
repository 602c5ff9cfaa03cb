// The view stays at the newest message until the reader scrolls away, and returns for an answer to their own action.
// simcord judges that from each scroll event, which a card that is still growing gets wrong. So its timeline is
// given detached elements to scroll, and the real ones are moved here.

const AT_THE_BOTTOM_PX = 4;
const simcordTimeline = initTimeline;

initTimeline = (options) => {
  const { timeline: view, messageList, newMessages } = options.ui;
  const detached = { timeline: document.createElement("div"), newMessages: document.createElement("button") };
  const inner = simcordTimeline({ ...options, ui: { ...options.ui, ...detached } });
  let isFollowing = true;
  let isHeld = false;
  let hasNewerPages = false;
  let lastTop = 0;

  const element = (id) => messageList.querySelector(`.channel-message[data-message-id="${id}"]`);
  const isAtTheBottom = () => view.scrollHeight - view.scrollTop - view.clientHeight <= AT_THE_BOTTOM_PX;

  function setFollowing(value) {
    isFollowing = value;
    view.style.overflowAnchor = value ? "none" : "auto";
    if (value && !hasNewerPages) newMessages.hidden = true;
  }

  // Only the reader moves the view up and away from the bottom: what grows leaves it be, and what shrinks keeps it there.
  function noteScrolling() {
    if (view.scrollTop !== lastTop && isAtTheBottom()) setFollowing(!hasNewerPages);
    else if (view.scrollTop < lastTop) setFollowing(false);
    lastTop = view.scrollTop;
  }

  function keepUp() {
    if (!isFollowing || isHeld) return;
    view.scrollTop = view.scrollHeight;
    lastTop = view.scrollTop;
  }

  function follow() {
    setFollowing(true);
    if (hasNewerPages) options.dispatch("history", { direction: "latest" });
    keepUp();
  }

  function reveal(id) {
    messageList.querySelector(".is-linked")?.classList.remove("is-linked");
    if (!element(id)) return options.dispatch("focus", { target_id: id });
    setFollowing(false);
    element(id).classList.add("is-linked");
    element(id).scrollIntoView({ block: "end" });
  }

  // Otherwise the buttons below a picture would jump twice while it loads.
  function makeRoomForPictures() {
    for (const image of messageList.querySelectorAll("img.gallery-image[width]:not([src])")) {
      image.parentElement.style.width = `${image.getAttribute("width")}px`;
      image.style.aspectRatio = `${image.getAttribute("width")} / ${image.getAttribute("height")}`;
    }
  }

  function render(snapshot, previousTargetId, force) {
    noteScrolling();
    const newest = snapshot.timeline.at(-1);
    const isNew = newest !== undefined && !element(newest);
    const pendingMedia = inner.renderChannelTimeline(snapshot, previousTargetId, force);
    makeRoomForPictures();
    hasNewerPages = snapshot.history.hasAfter;
    if (hasNewerPages) setFollowing(false);
    if (snapshot.targetId && snapshot.targetId !== previousTargetId) reveal(snapshot.targetId);
    if (isFollowing) newMessages.hidden = true;
    else if (isNew || hasNewerPages) newMessages.hidden = false;
    keepUp();
    return pendingMedia;
  }

  const resizing = new ResizeObserver(keepUp);
  resizing.observe(messageList);
  resizing.observe(view);
  view.addEventListener("scroll", noteScrolling, { passive: true });
  newMessages.addEventListener("click", follow);
  setFollowing(true);

  return {
    ...inner,
    renderChannelTimeline: render,
    reset: () => { inner.reset(); hasNewerPages = false; lastTop = 0; setFollowing(true); },
    hold: (value) => { isHeld = value; if (!value) { noteScrolling(); keepUp(); } },
    has: (id) => Boolean(element(id)),
    follow,
    reveal,
  };
};
