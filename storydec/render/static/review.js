// Keeps a student's answers in their own tab, so that a reload or a look at the game loses nothing.
const form = document.querySelector("form[data-remember]");
for (const field of form?.elements ?? []) {
  if (!field.name) continue;
  const key = `${location.pathname} ${field.name}`;
  try {
    field.value ||= sessionStorage.getItem(key) ?? "";
    field.addEventListener("input", () => sessionStorage.setItem(key, field.value));
  } catch {
    // A browser may forbid storage. The answers are still saved with the page.
  }
}

// What is folded to keep the page short on a phone is printed whole.
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
