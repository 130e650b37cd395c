/**
 * Call this before saving or moving on. If a field on show holds an invalid entry, it gets the focus
 * and the answer is false. Only the topmost dialog counts while one is open.
 */
export function allFieldsValid(): boolean {
  const scope = [...document.querySelectorAll('[role=dialog][aria-modal=true]')].at(-1) ?? document;
  const invalid = scope.querySelector<HTMLElement>('[data-entry-fault]:enabled');
  invalid?.focus();
  return !invalid;
}
