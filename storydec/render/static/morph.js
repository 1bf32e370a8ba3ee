// Brings live elements in line with new HTML, so that focus, typing and open panels outlast an update.
// Elements with different `data-key`s are different things, and one is never turned into the other.

const keyOf = (node) => node.dataset?.key ?? node.dataset?.region;
const KEPT_FORMS = 8;

// `drafts` holds forms that left the screen, so that a pause does not cost a half-written proposal.
export function morph(target, html, drafts) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(target, template.content, drafts);
}

function morphChildren(target, source, drafts) {
  let cursor = target.firstChild;
  const discardUpTo = (end) => {
    while (cursor !== end) {
      const gone = cursor;
      cursor = cursor.nextSibling;
      discard(gone, drafts);
    }
  };
  for (const fresh of [...source.childNodes]) {
    const same = counterpart(fresh, cursor);
    if (same) {
      discardUpTo(same);
      cursor = same.nextSibling;
      update(same, fresh, drafts);
    } else {
      target.insertBefore(fresh, cursor);
    }
  }
  discardUpTo(null);
}

function counterpart(fresh, node) {
  const key = keyOf(fresh);
  for (; node; node = node.nextSibling) {
    if (node.nodeName === fresh.nodeName && keyOf(node) === key) return node;
    if (key === undefined && (fresh.nodeType !== Node.ELEMENT_NODE || keyOf(node) !== undefined)) break;
  }
  return null;
}

function update(node, fresh, drafts) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return;
  }
  for (const { name } of [...node.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "open" && node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  if (node.dataset.region === undefined) morphChildren(node, fresh, drafts);
}

function discard(node, drafts) {
  node.remove();
  if (node.nodeType !== Node.ELEMENT_NODE) return;
  for (const form of [node, ...node.querySelectorAll("form")]) {
    if (form.matches("form[data-key]")) drafts.set(form.dataset.key, form);
  }
  for (const key of [...drafts.keys()].slice(0, -KEPT_FORMS)) drafts.delete(key);
}

export function restoreDrafts(root, drafts) {
  for (const fresh of root.querySelectorAll("form[data-key]")) {
    const draft = drafts.get(fresh.dataset.key);
    if (!draft) continue;
    drafts.delete(fresh.dataset.key);
    fresh.replaceWith(draft);
    update(draft, fresh, drafts);
  }
}
