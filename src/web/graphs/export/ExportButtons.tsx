import { Button, Menu } from '@mantine/core';
import { IconDownload, IconLayoutBoardSplit, IconMovie } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { CardSpec } from '../../../plot/card/request.ts';
import type { Card } from '../cards.ts';
import { openDialog } from '../dialogs.ts';
import type { LabelledFile } from '../fileLabels.ts';
import { canPlay } from '../playback/transport.ts';
import { useTimelines } from '../view/timelines.ts';
import { useSpecReaders, type SpecReader } from '../view/useCardSpec.ts';
import { wallPanels } from '../wall/shown.ts';
import { WALL_ID } from '../wall/timeline.ts';
import { wallPanelName } from './subject.ts';

const still = (spec: CardSpec): CardSpec => ({ ...spec, playing: false });

/** This item of a card's menu waits until the card knows its times. */
export function MovieItem({ spec }: { spec: SpecReader }): ReactNode {
  const { id, name } = spec().graph;
  const timeline = useTimelines((timelines) => timelines[id]);
  return (
    <Menu.Item
      leftSection={<IconMovie size={16} />}
      disabled={!canPlay(timeline)}
      onClick={() =>
        openDialog({
          name: 'movie',
          subject: { name, specs: [spec()], columns: 1, timeline: timeline! },
        })
      }
    >
      Download movie
    </Menu.Item>
  );
}

export function FigureButton({
  cards,
  files,
}: {
  cards: Card[];
  files: LabelledFile[];
}): ReactNode {
  const readerOf = useSpecReaders(files);
  function open(): void {
    const panels = cards.map((card) => ({ name: card.name, spec: still(readerOf(card)()) }));
    openDialog({ name: 'figure', panels });
  }
  return (
    <Button
      variant="default"
      leftSection={<IconLayoutBoardSplit size={18} />}
      disabled={cards.length === 0}
      onClick={open}
    >
      Figure
    </Button>
  );
}

function openWallMovie(): void {
  const timeline = useTimelines.getState()[WALL_ID]!;
  openDialog({ name: 'movie', subject: { name: 'Wall', ...wallPanels()!, timeline } });
}

function openWallFigure(): void {
  const { specs, columns } = wallPanels()!;
  const panels = specs.map((spec) => ({ name: wallPanelName(spec), spec: still(spec) }));
  openDialog({ name: 'figure', panels, wallColumns: columns });
}

export function WallExportMenu({
  isEmpty,
  plays,
}: {
  isEmpty: boolean;
  plays: boolean;
}): ReactNode {
  return (
    <Menu position="top-end">
      <Menu.Target>
        <Button
          size="xs"
          variant="default"
          leftSection={<IconDownload size={14} />}
          disabled={isEmpty}
        >
          Export
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={<IconMovie size={16} />} disabled={!plays} onClick={openWallMovie}>
          Download movie
        </Menu.Item>
        <Menu.Item leftSection={<IconLayoutBoardSplit size={16} />} onClick={openWallFigure}>
          Download figure
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
