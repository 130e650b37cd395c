/** Errors that keep their class, and so their status, when they pass to another thread or process. */
import { transferHandlers } from 'comlink';
import { DataError, type DataErrorCode } from '../../data/errors.ts';
import type { ErrorBody } from '../../model/api/errors.ts';
import type { Issue } from '../../model/simulation/findings.ts';
import { InvalidInput } from '../../runs/invalidInput.ts';
import { ApiError } from '../http/errors.ts';
import { Outage, outageOf } from '../outage.ts';

/** An error as plain data, which survives both structured cloning and JSON. */
export type PortableError =
  | { type: 'api'; status: number; body: ErrorBody; headers: Record<string, string> }
  | { type: 'data'; code: DataErrorCode; message: string }
  | { type: 'input'; issues: Issue[] }
  | { type: 'outage'; code: string; message: string }
  | { type: 'unexpected'; stack: string };

export function toPortable(error: unknown): PortableError {
  if (error instanceof ApiError) {
    return { type: 'api', status: error.status, body: error.body, headers: error.headers };
  }
  if (error instanceof DataError) return { type: 'data', code: error.code, message: error.message };
  if (error instanceof InvalidInput) return { type: 'input', issues: error.issues };
  const outage = outageOf(error);
  if (outage) return { type: 'outage', code: outage.code, message: outage.message };
  const stack = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return { type: 'unexpected', stack };
}

export function fromPortable(error: PortableError): Error {
  switch (error.type) {
    case 'api':
      return new ApiError(error.status, error.body, error.headers);
    case 'data':
      return new DataError(error.code, error.message);
    case 'input':
      return new InvalidInput(error.issues);
    case 'outage':
      return new Outage(error.code, error.message);
    case 'unexpected':
      return new Error(error.stack);
  }
}

/** By default Comlink keeps only an error's name, message and stack. Both threads must call this. */
export function keepErrorClasses(): void {
  transferHandlers.set('throw', {
    ...transferHandlers.get('throw')!,
    serialize: ({ value }: { value: unknown }) => [toPortable(value), []],
    deserialize(error: PortableError) {
      throw fromPortable(error);
    },
  });
}
