// navigator.clipboard is missing on a page that is not served over HTTPS, such as a workshop's.
function copyText(text, button) {
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.style.cssText = "position: fixed; opacity: 0";
  document.body.append(box);
  box.select();
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = document.execCommand("copy") ? "Copied" : "Select the text to copy it";
  box.remove();
  button.focus();
  setTimeout(() => (button.textContent = label), 2000);
}
