import { Button, Group, SegmentedControl, Switch, Text } from '@mantine/core';
import {
  IconLayoutGrid,
  IconLayoutGridAdd,
  IconMathFunction,
  IconPlayerPauseFilled,
  IconPlus,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useGraphSettings } from '../plots/useGraphSettings.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import type { Card } from './cards.ts';
import { openDialog } from './dialogs.ts';
import classes from './graphs.module.css';
import { FILTERS, usePageState, type Filter } from './pageState.ts';
import { pageTransport } from './playback/pageTransport.ts';
import { LoopMenu, SpeedMenu } from './playback/PlaybackMenu.tsx';
import { changeSettings } from './settings.ts';
import { pauseAll, rejoinCursor, shareSpan, useView } from './view/store.ts';
import { useTimelines } from './view/timelines.ts';
import { showWall } from './wall/navigation.ts';
import { openingCards } from './wall/panels.ts';

function PlayingCounter({ linked }: { linked: boolean }): ReactNode {
  const started = useView((state) => state.playing.length);
  const animated = useTimelines(
    (timelines) => Object.values(timelines).filter((each) => each && each.times.length > 1).length,
  );
  const count = linked && started > 0 ? animated : started;
  return (
    <Group gap="sm" wrap="nowrap">
      <Text size="sm" c="dimmed" role="status">
        {count} playing
      </Text>
      <Button
        size="xs"
        variant="default"
        leftSection={<IconPlayerPauseFilled size={14} />}
        disabled={count === 0}
        onClick={pauseAll}
      >
        Pause all playing graphs
      </Button>
    </Group>
  );
}

/** These buttons stand in the page's header. `cards` are those that have something to draw. */
export function WallButtons({ cards }: { cards: Card[] }): ReactNode {
  const canMap = useWorkspace().abilities.mapGraphs;
  return (
    <>
      <Button
        variant="default"
        leftSection={<IconLayoutGridAdd size={18} />}
        disabled={!canMap}
        onClick={() => openDialog({ name: 'plot all' })}
      >
        Plot all
      </Button>
      <Button
        variant="default"
        leftSection={<IconLayoutGrid size={18} />}
        disabled={cards.length === 0}
        onClick={() => showWall({ cardIds: openingCards(cards) })}
      >
        Wall
      </Button>
    </>
  );
}

export function Toolbar(): ReactNode {
  const filter = usePageState((state) => state.filter);
  const { linkCursor, linkZoom } = useGraphSettings();
  const canMap = useWorkspace().abilities.mapGraphs;
  return (
    <div className={classes.toolbar}>
      <SegmentedControl
        size="xs"
        aria-label="Dimension"
        data={[...FILTERS]}
        value={filter}
        onChange={(value) => usePageState.setState({ filter: value as Filter })}
      />
      <Switch
        label="Link time cursor"
        checked={linkCursor}
        onChange={(event) => {
          rejoinCursor();
          changeSettings({ linkCursor: event.currentTarget.checked });
        }}
      />
      <Switch
        label="Link time zoom"
        mr="auto"
        checked={linkZoom}
        onChange={({ currentTarget: { checked } }) => {
          if (checked) shareSpan(useView.getState().span);
          changeSettings({ linkZoom: checked });
        }}
      />
      <Group gap="xs">
        <SpeedMenu />
        <LoopMenu transport={() => pageTransport({ linkCursor, linkZoom })} />
      </Group>
      <PlayingCounter linked={linkCursor} />
      <Group gap="xs">
        <Button
          size="xs"
          variant="default"
          leftSection={<IconMathFunction size={14} />}
          onClick={() => openDialog({ name: 'formula' })}
        >
          Formula
        </Button>
        <Button
          size="xs"
          variant="default"
          leftSection={<IconPlus size={14} />}
          disabled={!canMap}
          onClick={() => openDialog({ name: 'new graph' })}
        >
          New graph
        </Button>
      </Group>
    </div>
  );
}
