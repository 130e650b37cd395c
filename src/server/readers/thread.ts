/** The reader thread's side of the pool. */
import type { MessagePort } from 'node:worker_threads';
import { DataError } from '../../data/errors.ts';
import { isWorn, LibraryError, reportCalls } from '../../data/hdf5/library.ts';
import { OpenFiles } from '../../data/open-files.ts';
import { tasks } from '../../data/tasks.ts';
import type { ReaderData, ReaderReply, ReaderRequest } from './protocol.ts';

function describe(error: unknown): Extract<ReaderReply, { fault: unknown }>['fault'] {
  if (error instanceof DataError) return { code: error.code, message: error.message };
  if (error instanceof LibraryError) {
    return { code: 'damaged_file', message: 'Part of the file is damaged and cannot be read.' };
  }
  return { message: error instanceof Error ? (error.stack ?? error.message) : String(error) };
}

export function serveReads(port: MessagePort, { progress }: ReaderData): void {
  const files = new OpenFiles();
  reportCalls(() => Atomics.add(progress, 0, 1));
  port.on('message', (request: ReaderRequest) => {
    if (request.kind === 'forget') return files.close(request.localPath);
    try {
      const value = tasks[request.name](files.open(request.localPath), request.input as never);
      const transfer = value instanceof Uint8Array ? [value.buffer as ArrayBuffer] : [];
      port.postMessage({ value, worn: isWorn() } satisfies ReaderReply, transfer);
    } catch (error) {
      // Damage may have left the library's own state unsound.
      const worn = isWorn() || (error instanceof DataError && error.code === 'damaged_file');
      port.postMessage({ fault: describe(error), worn } satisfies ReaderReply);
    }
  });
}
