/** An input that cannot be run. `field` is its path, and the message starts with it. */
export class InputError extends Error {
  override name = 'InputError';
  readonly field: string;

  constructor(field: string, problem: string) {
    super(`${field} ${problem}`);
    this.field = field;
  }
}

/** The plasma is lost or the equations have no solution. The message is written for a physicist. */
export class PlasmaFailure extends Error {
  override name = 'PlasmaFailure';
}

/** The result of `attempt`, or the `PlasmaFailure` that it threw. */
export function orFailure<T>(attempt: () => T): T | PlasmaFailure {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof PlasmaFailure) return error;
    throw error;
  }
}
