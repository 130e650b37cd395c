/**
 * A fault of the disk, the database, the file store or another process, from which the server recovers
 * without a restart. Its message is written for users.
 */
export class Outage extends Error {
  readonly code: string;

  constructor(code: string, message: string, cause?: unknown) {
    super(message, { cause });
    this.code = code;
  }
}

/** The codes by which the file system, SQLite and PostgreSQL report a full disk. */
const DISK_FULL_CODES = [
  'ENOSPC',
  'EDQUOT',
  'EFBIG',
  'SQLITE_FULL',
  'SQLITE_IOERR_WRITE',
  'SQLITE_IOERR_SHMSIZE',
  '53100',
];
const HDF5_DISK_FULL_MESSAGE = /error message = '(No space left|Quota exceeded|File too large)/;

export const diskFull = (cause?: unknown): Outage =>
  new Outage('storage_full', "The server's disk is full.", cause);

/** Finds the outage that an error, or one of its causes, stands for. */
export function outageOf(error: unknown): Outage | undefined {
  if (error instanceof Outage) return error;
  const { code = '', message = '', cause } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  if (DISK_FULL_CODES.includes(code) || HDF5_DISK_FULL_MESSAGE.test(message))
    return diskFull(error);
  return cause ? outageOf(cause) : undefined;
}
