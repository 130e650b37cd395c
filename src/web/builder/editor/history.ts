export interface History<State> {
  past: State[];
  future: State[];
  /** The last edit, while another like it may still join it. */
  open?: { kind: string; time: number };
}

const MAX_STATES = 100;
const PAUSE_MS = 500;

export const NO_HISTORY: History<never> = { past: [], future: [] };

/**
 * Adds an edit to the history. Edits of one `kind` with no pause between them, such as typing or
 * nudging, are undone as one.
 */
export function recorded<State>(
  history: History<State>,
  before: State,
  kind?: string,
): History<State> {
  const time = Date.now();
  const joins =
    kind !== undefined && history.open?.kind === kind && time - history.open.time < PAUSE_MS;
  return {
    past: joins ? history.past : [...history.past, before].slice(-MAX_STATES),
    future: [],
    open: kind === undefined ? undefined : { kind, time },
  };
}

export function undone<State>(
  { past, future }: History<State>,
  present: State,
): [History<State>, State] | undefined {
  return past.length > 0
    ? [{ past: past.slice(0, -1), future: [...future, present] }, past.at(-1)!]
    : undefined;
}

export function redone<State>(
  { past, future }: History<State>,
  present: State,
): [History<State>, State] | undefined {
  return future.length > 0
    ? [{ past: [...past, present], future: future.slice(0, -1) }, future.at(-1)!]
    : undefined;
}
