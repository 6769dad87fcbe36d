/** A text box prints only what fits in it. So its parent is given the text, for the styles to print. */

addEventListener("beforeprint", () => {
  for (const box of document.querySelectorAll<HTMLTextAreaElement>("textarea.al-input")) {
    if (box.value) box.parentElement?.setAttribute("data-typed", box.value);
    else box.parentElement?.removeAttribute("data-typed");
  }
});
