/**
 * Call this before saving or moving on. If a visible field holds an invalid entry, that field gets
 * the focus and the result is false. While dialogs are open, only the topmost one is checked.
 */
export function allFieldsValid(): boolean {
  const scope = [...document.querySelectorAll('[role=dialog][aria-modal=true]')].at(-1) ?? document;
  const invalid = scope.querySelector<HTMLElement>('[data-entry-fault]:enabled');
  invalid?.focus();
  return !invalid;
}
