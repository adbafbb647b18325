/** Copies a field's text, and says how that went. @type {(field: HTMLInputElement) => Promise<string>} */
export async function copyField(field) {
  field.select();
  try {
    // A page on a home network has only the old way.
    if (navigator.clipboard || !document.execCommand("copy"))
      await navigator.clipboard.writeText(field.value);
    return `Copied the ${field.name}.`;
  } catch {
    return "The browser keeps the clipboard shut. The text is selected, for you to copy.";
  }
}
