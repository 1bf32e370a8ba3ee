// A machine so busy that the widget libraries' time limits run out at the worst moments.
(() => {
  const wait = window.setTimeout;
  window.setTimeout = (work, ms, ...rest) => {
    // One pause between the manager's looks for a widget outlasts all its patience, and the widget comes meanwhile.
    if (ms === 100 && document.body.textContent.includes("Loading widget")) ms = 3000;
    // The manager gives up on the kernel's list of widgets before it comes.
    if (ms === 4000 && window.listIsLate) ms = 0;
    return wait(work, ms, ...rest);
  };

  // No anywidget starts in time.
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 0 : ms);
})();
