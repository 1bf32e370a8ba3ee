// The kinds of element on a page, each with its parent's: what axe-core's verdict on a template depends on.
() => {
  const kind = (node) => [node.localName, node.getAttribute("class"), ...node.getAttributeNames().sort()].join(" ");
  const shown = [...document.body.querySelectorAll("*:not(svg *)")].filter((node) => node.checkVisibility());
  return [...new Set(shown.map((node) => `${kind(node.parentElement)} > ${kind(node)}`))];
}
