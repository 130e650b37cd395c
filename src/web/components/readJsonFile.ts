/** Rejects with the cause, in words for the user. A byte order mark is passed over. */
export async function readJsonFile(file: File, mostBytes: number): Promise<unknown> {
  if (file.size > mostBytes) throw new Error(`The file is larger than ${mostBytes / 2 ** 20} MiB.`);
  const bytes = await file.arrayBuffer();
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new Error(
      error instanceof SyntaxError
        ? `It is not valid JSON: ${error.message}`
        : 'It is not UTF-8 text. Save it again as UTF-8.',
    );
  }
}
