import { DataError } from '../../data/errors.ts';
import type { ReadRequest } from '../../data/formula/openFormula.ts';
import type { FileRow } from '../db/tables.ts';
import { explainIfDeleted, storageKey } from '../files/files.ts';
import { invalid, refusal } from '../http/errors.ts';
import type { TaskInput, TaskName, TaskOutput } from '../readers/protocol.ts';
import type { CallServices } from '../services.ts';

/** Runs a task in a reader thread. A fault in the request is a 400, and one in a drawn file is a 422. */
export async function readFile<Name extends TaskName>(
  { db, storage, readers, replies, requester }: CallServices,
  file: FileRow,
  name: Name,
  input: TaskInput<Name>,
  topic?: string,
): Promise<TaskOutput<Name>> {
  const other = (input as ReadRequest | undefined)?.computed?.other;
  const run = (path: string, otherPath?: string): Promise<TaskOutput<Name>> =>
    replies.compute(requester, () =>
      readers.run(path, name, input, { requester, topic, otherPath }),
    );
  try {
    // The file is fetched first, so that a download from the bucket holds up no other reading.
    return await storage.withLocalFile(storageKey(file), (path) =>
      other ? storage.withLocalFile(storageKey(other), (second) => run(path, second)) : run(path),
    );
  } catch (error) {
    requester.signal.throwIfAborted();
    await explainIfDeleted(db, file);
    if (other) await explainIfDeleted(db, other);
    if (!(error instanceof DataError)) throw error;
    const { code, message } = error;
    const isOfFile = ['damaged_file', 'reader_failed', 'unreadable_dataset'].includes(code);
    const isRead = ['arrays', 'overview', 'json', 'extent', 'statistics', 'values'].includes(name);
    throw isOfFile && isRead ? refusal(422, code, message) : invalid(null, message, code);
  }
}
