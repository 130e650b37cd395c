import type { Issue } from '../model/simulation/findings.ts';

/** A run's input, or one of its steps, breaks the rules. The issues are written for the user. */
export class InvalidInput extends Error {
  readonly issues: Issue[];

  constructor(issues: Issue[]) {
    super(issues.map(({ path, message }) => (path ? `${path} - ${message}` : message)).join('\n'));
    this.issues = issues;
  }
}

export function valueOrThrow<T>({ value, issues }: { value?: T; issues: Issue[] }): T {
  if (!value) throw new InvalidInput(issues);
  return value;
}
