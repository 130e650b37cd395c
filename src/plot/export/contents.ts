import { gatherContent, type Content } from '../card/content.ts';
import type { CardSpec } from '../card/request.ts';
import type { Loader } from '../load/loader.ts';

/** Waits for all the data of these cards, with their maps whole and exact. */
export async function completeContents(
  loader: Loader,
  specs: CardSpec[],
  exact?: boolean,
): Promise<Content[]> {
  const result = await loader.settle((reader) => {
    const contents = specs.map((spec) => gatherContent(spec, reader, { exact }));
    const failure = contents.flatMap(({ status }) => status.failures).at(0);
    return failure ?? (contents.some(({ status }) => status.loading) ? undefined : contents);
  });
  if (Array.isArray(result)) return result;
  // An export that silently lacked one of its files would mislead.
  throw new Error(`${result.fileName}: ${result.message}`);
}
