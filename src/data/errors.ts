export type DataErrorCode =
  | 'not_hdf5'
  | 'incomplete_file'
  | 'damaged_file'
  | 'unreadable_dataset'
  | 'too_large'
  | 'invalid_mapping'
  | 'invalid_query'
  | 'reader_failed';

/** A fault of a file, or of what was asked of it. The message is written for the user. */
export class DataError extends Error {
  override readonly name = 'DataError';
  readonly code: DataErrorCode;

  constructor(code: DataErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** The result of `work`, or the fault that stopped it. Faults of the program still throw. */
export function attempt<T>(work: () => T): T | DataError {
  try {
    return work();
  } catch (error) {
    if (error instanceof DataError) return error;
    throw error;
  }
}
