// A dialog that fills a phone's screen looks like a page, so Back should close it, not leave the site.

const BELOW = "below a dialog";

/** While it is open, it has an entry in the tab's history. @param {HTMLDialogElement} dialog */
export function closeOnBack(dialog) {
  let hasEntry = false;
  new MutationObserver(() => {
    if (dialog.open === hasEntry) return;
    hasEntry = dialog.open;
    if (!hasEntry) return history.back();
    history.replaceState(BELOW, "");
    history.pushState(null, "");
  }).observe(dialog, { attributeFilter: ["open"] });

  addEventListener("popstate", () => {
    hasEntry = false;
    // Any other entry is a link that was just followed, and Python sees to the dialog.
    if (history.state === BELOW) dialog.close();
  });
  // The entry below may still name a link that the page has dropped since: it is not to be followed.
  addEventListener("hashchange", (event) => {
    if (history.state !== BELOW || new URL(event.oldURL).hash) return;
    event.stopImmediatePropagation();
    history.replaceState(null, "", event.oldURL);
  });
}
