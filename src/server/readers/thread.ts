/** The reader thread's side of the pool. */
import type { MessagePort } from 'node:worker_threads';
import { needsNewThread } from '../../data/containers/formats.ts';
import { ContainerError, DataError } from '../../data/errors.ts';
import { OpenFiles } from '../../data/openFiles.ts';
import { interruptWhen, onProgress } from '../../data/supervision.ts';
import { tasks } from '../../data/tasks.ts';
import type { ReaderData, ReaderReply, ReaderRequest } from './protocol.ts';

function describe(error: unknown): Extract<ReaderReply, { fault: unknown }>['fault'] {
  if (error instanceof DataError) return { code: error.code, message: error.message };
  if (error instanceof ContainerError) {
    return { code: 'damaged_file', message: 'Part of the file is damaged and cannot be read.' };
  }
  return { message: error instanceof Error ? (error.stack ?? error.message) : String(error) };
}

/** Bytes, alone or as a field of the result, are handed over and not copied. */
function buffersOf(value: object): ArrayBuffer[] {
  return (value instanceof Uint8Array ? [value] : Object.values(value))
    .filter((part) => part instanceof Uint8Array)
    .map(({ buffer }) => buffer as ArrayBuffer);
}

export function serveReads(port: MessagePort, { progress, unwanted }: ReaderData): void {
  const files = new OpenFiles();
  onProgress(() => Atomics.add(progress, 0, 1));
  interruptWhen(() => Atomics.load(unwanted, 0) === 1);
  port.on('message', (request: ReaderRequest) => {
    if (request.kind === 'forget') return files.close(request.localPath);
    try {
      const value = tasks[request.name](files.open(request.localPath), request.input as never);
      port.postMessage({ value, worn: needsNewThread() } satisfies ReaderReply, buffersOf(value));
    } catch (error) {
      // Damage may have left the library's own state unsound.
      const worn =
        needsNewThread() || (error instanceof DataError && error.code === 'damaged_file');
      port.postMessage({ fault: describe(error), worn } satisfies ReaderReply);
    }
  });
}
