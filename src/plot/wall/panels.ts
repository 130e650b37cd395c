/** Remembers what each panel of the wall shows, because a drawing may ask for only some of them. */
import type { Content } from '../card/content.ts';
import type { CardRequest } from '../card/request.ts';
import { sceneOf } from '../card/scene.ts';
import { compare } from '../compare/comparison.ts';
import { arrangePanels, type Arranged, type PanelContent } from './arrange.ts';

interface PanelState {
  index: number;
  content?: PanelContent;
  /** The panel's next frame is on its way, and has not failed so far. */
  isWaiting: boolean;
  hasFailed: boolean;
}

/** A panel that is alone on the wall is drawn as a card is. */
export const isAmongPanels = ({ panel }: CardRequest): boolean => !!panel && panel.count > 1;

export class Panels {
  readonly #states = new Map<string, PanelState>();

  /**
   * Takes in the panels of one drawing, and arranges the whole wall, by id. The panels move on
   * together, so nothing is returned while one of them waits for its frame.
   */
  update(requests: CardRequest[], contents: Content[]): Map<string, Arranged> {
    for (const [i, request] of requests.entries()) {
      if (isAmongPanels(request)) this.#take(request, contents[i]);
      else this.release(request.id);
    }
    const states = [...this.#states];
    const drawn = states.filter(([, { content }]) => content);
    if (!requests.some(isAmongPanels) || drawn.some(([, { isWaiting }]) => isWaiting))
      return new Map();
    const arranged = arrangePanels(
      drawn.map(([, { content }]) => content!),
      states.flatMap(([, { index, hasFailed }]) => (hasFailed ? index : [])),
    );
    return new Map(drawn.map(([id], i) => [id, arranged[i]]));
  }

  release(id: string): void {
    this.#states.delete(id);
  }

  #take(spec: CardRequest, { layers, framesByFile, status }: Content): void {
    const lacksFrames = status.loading === 'frames';
    const before = this.#states.get(spec.id)?.content;
    let content = lacksFrames && before ? { ...before, spec } : undefined;
    if (layers.length > 0 && !lacksFrames) {
      const comparison = compare(layers, spec);
      content = { spec, comparison, framesByFile, scene: sceneOf(comparison, spec) };
    }
    this.#states.set(spec.id, {
      index: spec.panel!.index,
      content,
      isWaiting: lacksFrames && status.retries === 0,
      hasFailed: !content && (!status.loading || status.retries > 0),
    });
  }
}
