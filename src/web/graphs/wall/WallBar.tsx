import { Text } from '@mantine/core';
import { IconChevronLeft, IconChevronRight, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../components/IconButton.tsx';
import { SliceControls, TimeControls } from '../card/FrameControls.tsx';
import type { Card } from '../cards.ts';
import { WallExportMenu } from '../export/ExportButtons.tsx';
import type { LabelledFile } from '../fileLabels.ts';
import { LoopMenu, SpeedMenu } from '../playback/PlaybackMenu.tsx';
import { canPlay } from '../playback/transport.ts';
import { ViewsButton } from '../savedViews/SavedViews.tsx';
import { useView } from '../view/store.ts';
import { useTimelines } from '../view/timelines.ts';
import { showWall } from './navigation.ts';
import { WALL_ID, WALL_LINKS, wallTransport } from './timeline.ts';
import { TimesField } from './TimesField.tsx';
import classes from './wall.module.css';
import { CardsMenu, LayoutMenu } from './WallMenus.tsx';

interface WallBarProps {
  cards: Card[];
  available: Card[];
  files: LabelledFile[];
  warning: string;
}

export function WallBar({ cards, available, files, warning }: WallBarProps): ReactNode {
  const timeline = useTimelines((timelines) => timelines[WALL_ID]);
  const times = useView((state) => state.wall?.times);
  const plays = !times && canPlay(timeline);
  const subject = [
    cards.length === 1 && cards[0].name,
    files.length === 1 ? files[0].label : `${files.length} files`,
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <div className={classes.bar}>
      <Text component="h1" className={classes.subject} title={subject} truncate>
        {subject}
      </Text>
      <div className={classes.transportBox}>
        <div className={classes.transport} role="group" aria-label="Transport">
          {times && <TimesField key={times.join()} times={times} unit={timeline?.unit ?? 's'} />}
          {plays && (
            <>
              <IconButton
                label="Previous frame"
                icon={IconChevronLeft}
                onClick={() => wallTransport()?.step(-1)}
              />
              <IconButton
                label="Next frame"
                icon={IconChevronRight}
                onClick={() => wallTransport()?.step(1)}
              />
              <TimeControls graphId={WALL_ID} links={WALL_LINKS} timeline={timeline} />
            </>
          )}
        </div>
      </div>
      {cards.length === 1 && timeline?.slices && (
        <div className={classes.transportBox}>
          <div className={classes.transport}>
            <SliceControls graphId={cards[0].id} slices={timeline.slices} />
          </div>
        </div>
      )}
      <div className={classes.buttons}>
        {!times && <SpeedMenu />}
        {!times && <LoopMenu transport={wallTransport} />}
        <CardsMenu cards={cards} available={available} />
        <LayoutMenu fileCount={files.length} timeline={timeline} />
        <ViewsButton isOnWall />
        <WallExportMenu isEmpty={cards.length === 0} plays={plays} />
      </div>
      <div className={classes.leave}>
        {' '}
        <IconButton label="Leave the wall" icon={IconX} onClick={() => showWall(undefined)} />
      </div>
      {warning && (
        <Text role="status" size="xs" c="dimmed" className={classes.warning}>
          {warning}.
        </Text>
      )}
    </div>
  );
}
