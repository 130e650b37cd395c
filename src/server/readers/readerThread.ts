/** This runs inside a reader thread. */
import { transfer } from 'comlink';
import { needsNewThread } from '../../data/containers/formats.ts';
import { useScratchFolder } from '../../data/containers/scratchFile.ts';
import { ContainerError, DataError } from '../../data/errors.ts';
import { OpenFiles } from '../../data/openFiles.ts';
import { interruptWhen, onProgress } from '../../data/supervision.ts';
import { tasks } from '../../data/tasks.ts';
import { heartbeat, isInterrupted, retire } from '../threads/inThread.ts';
import type { ReaderFunctions } from './protocol.ts';

/** Bytes are transferred and not copied, whether they are the result or one of its fields. */
function buffersOf(value: object): ArrayBuffer[] {
  return (value instanceof Uint8Array ? [value] : Object.values(value))
    .filter((part) => part instanceof Uint8Array)
    .map(({ buffer }) => buffer as ArrayBuffer);
}

export function readerFunctions(): ReaderFunctions {
  const files = new OpenFiles();
  onProgress(heartbeat);
  interruptWhen(isInterrupted);
  return {
    useScratchFolder,
    run({ localPath, otherPath, name, input }) {
      try {
        const whole = otherPath
          ? { ...(input as object), otherFile: files.open(otherPath) }
          : input;
        const value = tasks[name](files.open(localPath), whole as never);
        return transfer(value, buffersOf(value));
      } catch (error) {
        // Damage may have left the library's own state unsound.
        if (error instanceof DataError && error.code === 'damaged_file') retire();
        throw error instanceof ContainerError
          ? new DataError('damaged_file', 'Part of the file is damaged and cannot be read.')
          : error;
      } finally {
        if (needsNewThread()) retire();
      }
    },
    closeFile: (localPath) => files.close(localPath),
  };
}
