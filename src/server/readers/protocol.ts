import type { DataErrorCode } from '../../data/errors.ts';
import type { Tasks } from '../../data/tasks.ts';

export type TaskName = keyof Tasks;
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[1];
export type TaskOutput<Name extends TaskName> = ReturnType<Tasks[Name]>;

export type TaskRequest = { kind: 'task'; localPath: string; name: TaskName; input: unknown };
export type ReaderRequest = TaskRequest | { kind: 'forget'; localPath: string };

export type ReaderReply = { worn: boolean } & (
  | { value: unknown }
  | { fault: { code?: DataErrorCode; message: string } }
);

export interface ReaderData {
  /** One counter, which the reader raises with every call into the HDF5 library. */
  progress: Int32Array;
  /** One flag, which the pool raises to interrupt the present task. */
  unwanted: Int32Array;
}
