/** A file with its path, which starts with the name of the folder that was dropped or chosen. */
export interface Picked {
  path: string;
  content: File;
}

export const chosenFiles = (files: Iterable<File>): Picked[] =>
  Array.from(files, (content) => ({ path: content.webkitRelativePath || content.name, content }));

/** Asking for thousands of files at once holds up the page for seconds. */
const FILES_AT_ONCE = 50;

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const batches: FileSystemEntry[][] = [];
  while (batches.at(-1)?.length !== 0) {
    batches.push(await new Promise((resolve, reject) => reader.readEntries(resolve, reject)));
  }
  return batches.flat();
}

async function pickedOf(entry: FileSystemFileEntry): Promise<Picked> {
  const content = await new Promise<File>((resolve, reject) => entry.file(resolve, reject));
  return { path: entry.fullPath.slice(1), content };
}

async function filesInFolder(folder: FileSystemDirectoryEntry, into: Picked[]): Promise<void> {
  const entries = await entriesIn(folder);
  const files = entries.filter(({ isFile }) => isFile) as FileSystemFileEntry[];
  for (let at = 0; at < files.length; at += FILES_AT_ONCE) {
    into.push(...(await Promise.all(files.slice(at, at + FILES_AT_ONCE).map(pickedOf))));
  }
  for (const entry of entries.filter(({ isDirectory }) => isDirectory)) {
    await filesInFolder(entry as FileSystemDirectoryEntry, into);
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
