import type { Tasks } from '../../data/tasks.ts';

export type TaskName = keyof Tasks;
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[1];
export type TaskOutput<Name extends TaskName> = ReturnType<Tasks[Name]>;

export interface TaskRequest {
  localPath: string;
  /** A second file, which the task gets as `otherFile` in its input. */
  otherPath?: string;
  name: TaskName;
  input: unknown;
}

/** What a reader thread can be asked to do. */
export interface ReaderFunctions {
  useScratchFolder(path: string): void;
  run(request: TaskRequest): unknown;
  closeFile(localPath: string): void;
}
