/** A file with its path, which starts with the name of the folder that was dropped or chosen. */
export interface Picked {
  path: string;
  content: File;
}

export const chosenFiles = (files: Iterable<File>): Picked[] =>
  Array.from(files, (content) => ({ path: content.webkitRelativePath || content.name, content }));

/** Asking for thousands of files at once holds up the page for seconds, so they come in batches. */
async function filesInFolder(folder: FileSystemDirectoryEntry, into: Picked[]): Promise<void> {
  const reader = folder.createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    const files = batch.filter(({ isFile }) => isFile) as FileSystemFileEntry[];
    await Promise.all(
      files.map(async (entry) => {
        const content = await new Promise<File>((resolve, reject) => entry.file(resolve, reject));
        into.push({ path: entry.fullPath.slice(1), content });
      }),
    );
    for (const entry of batch.filter(({ isDirectory }) => isDirectory)) {
      await filesInFolder(entry as FileSystemDirectoryEntry, into);
    }
  }
}

export async function droppedFiles({ items }: DataTransfer): Promise<Picked[]> {
  const files: File[] = [];
  const folders: FileSystemDirectoryEntry[] = [];
  // The items can be read only during the event, so this comes before anything is awaited.
  for (const item of items) {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) folders.push(entry as FileSystemDirectoryEntry);
    else if (file) files.push(file);
  }
  const picked = chosenFiles(files);
  for (const folder of folders) {
    await filesInFolder(folder, picked).catch(() => {
      throw new Error(`The folder ${folder.name} cannot be read. Try a zip of it.`);
    });
  }
  return picked;
}
