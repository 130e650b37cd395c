/** Turns the cards of a wall into its panels: one each, or one for each file or time. */
import { isMap, kindOf } from '../../../model/graphs/kinds.ts';
import { isCompared } from '../../../plot/card/content.ts';
import type { CardSpec } from '../../../plot/card/request.ts';
import { MAX_PANELS } from '../../../plot/wall/grid.ts';
import { isCrossSection, type Card } from '../cards.ts';
import { useView, type Wall } from '../view/store.ts';
import { useTimelines } from '../view/timelines.ts';
import type { SpecReader } from '../view/useCardSpec.ts';
import { WALL_ID } from './timeline.ts';

export interface WallPanel {
  id: string;
  card: Card;
  /** The panel's full name, for those who cannot see its caption. */
  name: string;
  /** The start of its caption, which leaves out what all panels have in common. */
  title: string;
  spec: SpecReader;
}

/** The wall opens with the maps of the page, or with all its cards if it has fewer than two. */
export function openingCards(cards: Card[]): string[] {
  const maps = cards.filter((card) => isMap(kindOf(card)));
  return (maps.length > 1 ? maps : cards).slice(0, MAX_PANELS).map(({ id }) => id);
}

interface FileChoice {
  fileId?: string;
  fileName?: string;
  change: Partial<CardSpec>;
}

/** In a comparison each panel also needs the reference, which then has no panel of its own. */
function fileChoices(spec: CardSpec): FileChoice[] {
  const showsDifference = isCompared(spec) && !spec.overlay;
  const reference = spec.files.filter(
    ({ fileId }) => showsDifference && fileId === spec.referenceId,
  );
  return spec.files
    .filter((file) => !reference.includes(file))
    .map((file) => ({
      fileId: file.fileId,
      fileName: file.fileName,
      change: {
        files: [file, ...reference],
        notes: spec.notes?.filter((note) => note.startsWith(`${file.fileName}: `)),
        ...(isCompared(spec) && spec.overlay && { referenceId: undefined }),
      },
    }));
}

/** A panel of one file has no legend, so its title names that file if others are selected too. */
function allFiles({ files }: CardSpec): FileChoice {
  const isOneOfSeveral = files.length === 1 && useView.getState().fileIds.length > 1;
  return { fileName: isOneOfSeveral ? files[0].fileName : undefined, change: {} };
}

/** Gives a card's spec the wall's time and zoom. */
function onWall(spec: CardSpec, inRz: boolean, time: number | undefined): CardSpec {
  const state = useView.getState();
  const { hasFrames } = kindOf(spec.graph);
  return {
    ...spec,
    ...(hasFrames && {
      time: time ?? state.time ?? useTimelines.getState()[WALL_ID]?.opening,
      playing: time === undefined && state.playing.length > 0,
      namesTime: time !== undefined,
    }),
    ...(inRz && { x: state.wall?.r ?? spec.x, y: state.wall?.z ?? spec.y }),
  };
}

export function panelsOf(
  cards: Card[],
  { byFile, times }: Pick<Wall, 'byFile' | 'times'>,
  readerOf: (card: Card) => SpecReader,
): WallPanel[] {
  return cards.flatMap((card) => {
    const read = readerOf(card);
    const inRz = isCrossSection(card);
    const choices: FileChoice[] = byFile ? fileChoices(read()) : [allFiles(read())];
    const moments = times && kindOf(card).hasFrames ? times : [undefined];
    const namesCard = cards.length > 1 || !(byFile || moments.length > 1);
    return choices.flatMap(({ fileId, fileName, change }) =>
      moments.map((time, moment) => ({
        id: [WALL_ID, card.id, fileId, moment].join(' '),
        card,
        name: [card.name, fileName, time].filter((part) => part !== undefined).join(', '),
        title: [namesCard && card.name, !(namesCard && card.fileId) && fileName]
          .filter(Boolean)
          .join(' · '),
        spec: () => onWall({ ...read(), ...change }, inRz, time),
      })),
    );
  });
}
