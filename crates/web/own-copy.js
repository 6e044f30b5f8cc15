// Lets the game send its own file. A page cannot read that from the disk, so this keeps the document as it was parsed:
// with its owner's edits, and without anything that the game or another script has put on the screen.
"use strict";

const pocket2048Copy = (() => {
  /** @type {WeakSet<Node>} */
  const madeByScripts = new WeakSet();
  /** @type {Element} */
  let source;

  // Changes are reported when the script that made them ends, and the parser's own before the next script begins.
  const observer = new MutationObserver((changes) => {
    const added = changes.flatMap((change) => Array.from(change.addedNodes));
    if (!document.currentScript || added.includes(document.currentScript)) return;
    const moved = changes.flatMap((change) => Array.from(change.removedNodes));
    for (const node of added) if (!moved.includes(node)) madeByScripts.add(node);
  });
  observer.observe(document.documentElement, { childList: true, subtree: true });

  /**
   * @param {Node} copy
   * @param {ChildNode | null} first
   */
  function appendCopies(copy, first) {
    for (let node = first; node; node = node.nextSibling) {
      if (madeByScripts.has(node)) continue;
      appendCopies(copy.appendChild(node.cloneNode(node instanceof HTMLTemplateElement)), node.firstChild);
    }
  }

  return {
    /** Called by the script that starts the game, before anything is drawn. What follows it is added once parsed. */
    remember() {
      source = document.createElement("html");
      for (const name of ["id", "lang"]) source.setAttribute(name, document.documentElement.getAttribute(name) ?? "");
      source.setAttribute("data-unstarted", "");
      appendCopies(source, document.head);
      const caller = /** @type {Element} */ (document.currentScript);
      const addRest = () => {
        observer.disconnect();
        appendCopies(/** @type {Element} */ (source.querySelector("body")), caller.nextSibling);
      };
      document.addEventListener("readystatechange", addRest, { once: true });
    },
    /** @param {string} challenge It takes the place of any that this file holds. */
    text(challenge) {
      /** @type {Element} */ (source.querySelector("#challenge")).textContent = challenge;
      return `<!DOCTYPE html>\n${source.outerHTML}`;
    },
  };
})();
