/** A fault of what the server stands on, which passes without a restart. Its message is for users. */
export class Outage extends Error {
  readonly code: string;

  constructor(code: string, message: string, cause?: unknown) {
    super(message, { cause });
    this.code = code;
  }
}

/** From the file system, from SQLite and from PostgreSQL. */
const FULL = ['ENOSPC', 'EDQUOT', 'EFBIG', 'SQLITE_FULL', 'SQLITE_IOERR_WRITE', '53100'];
const FULL_FOR_HDF5 = /error message = '(No space left|Quota exceeded|File too large)/;

export function outageOf(error: unknown): Outage | undefined {
  if (error instanceof Outage) return error;
  const { code = '', message = '' } = (error ?? {}) as { code?: string; message?: string };
  if (!FULL.includes(code) && !FULL_FOR_HDF5.test(message)) return undefined;
  return new Outage('storage_full', "The server's disk is full.", error);
}
