import { DataError } from '../../data/errors.ts';
import type { FileRow } from '../db/tables.ts';
import { storageKey } from '../files/files.ts';
import { invalid, refusal } from '../http/errors.ts';
import type { TaskInput, TaskName, TaskOutput } from '../readers/protocol.ts';
import type { Services } from '../services.ts';

/** A fault in what was asked is a validation error; a fault in the file is a 422. */
export async function readFile<Name extends TaskName>(
  { storage, readers }: Services,
  file: FileRow,
  name: Name,
  input: TaskInput<Name>,
  topic?: string,
): Promise<TaskOutput<Name>> {
  try {
    return await storage.withLocalFile(storageKey(file), (path) =>
      readers.run(path, name, input, { workspaceId: file.workspace_id, topic }),
    );
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    const { code, message } = error;
    const isOfFile = ['damaged_file', 'reader_failed', 'unreadable_dataset'].includes(code);
    const isRead = ['arrays', 'json', 'extent'].includes(name);
    throw isOfFile && isRead ? refusal(422, code, message) : invalid(null, message, code);
  }
}
