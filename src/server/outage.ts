/** A fault of what the server stands on, which passes without a restart. Its message is for users. */
export class Outage extends Error {
  readonly code: string;

  constructor(code: string, message: string, cause?: unknown) {
    super(message, { cause });
    this.code = code;
  }
}

/** From the file system, from SQLite and from PostgreSQL. */
const FULL = [
  'ENOSPC',
  'EDQUOT',
  'EFBIG',
  'SQLITE_FULL',
  'SQLITE_IOERR_WRITE',
  'SQLITE_IOERR_SHMSIZE',
  '53100',
];
const FULL_FOR_HDF5 = /error message = '(No space left|Quota exceeded|File too large)/;

export const diskFull = (cause?: unknown): Outage =>
  new Outage('storage_full', "The server's disk is full.", cause);

export function outageOf(error: unknown): Outage | undefined {
  if (error instanceof Outage) return error;
  const { code = '', message = '', cause } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  if (FULL.includes(code) || FULL_FOR_HDF5.test(message)) return diskFull(error);
  return cause ? outageOf(cause) : undefined;
}
