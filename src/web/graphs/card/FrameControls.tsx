import { IconPin, IconPlayerPauseFilled, IconPlayerPlayFilled } from '@tabler/icons-react';
import { useMemo, type ReactNode } from 'react';
import type { Timeline } from '../../../plot/card/request.ts';
import { nearestIndex } from '../../../plot/search.ts';
import { timesInLoop } from '../playback/stepper.ts';
import {
  changeCard,
  isPlaying,
  setPlaying,
  setTime,
  timeOf,
  useView,
  type Links,
} from '../view/store.ts';
import { useTimelines } from '../view/timelines.ts';
import classes from './card.module.css';
import { following } from './following.ts';
import { IconButton } from '../../components/IconButton.tsx';
import { PointSlider } from './PointSlider.tsx';
import { useStaggered } from './useStaggered.ts';

function PlayButton({ graphId, links }: FrameControlsProps): ReactNode {
  // With a linked cursor every card's button changes at once, which would be one long task.
  const playing = useStaggered(
    graphId,
    useView((state) => isPlaying(state, graphId, links)),
  );
  return useMemo(
    () => (
      <IconButton
        label={playing ? 'Pause' : 'Play'}
        icon={playing ? IconPlayerPauseFilled : IconPlayerPlayFilled}
        onClick={() => setPlaying(graphId, !playing, links)}
      />
    ),
    [playing, graphId, links],
  );
}

/** A flex item is always laid out with its container; the inner box keeps a slider's moves to itself. */
function ControlRow({ children }: { children?: ReactNode }): ReactNode {
  return (
    <div className={classes.controlRow}>
      <div className={classes.controls}>{children}</div>
    </div>
  );
}

interface FrameControlsProps {
  graphId: string;
  links: Links;
}

const frameOnShow = (graphId: string, { times, opening }: Timeline): number =>
  nearestIndex(times, timeOf(useView.getState(), graphId) ?? opening);

/** The play button and the time slider, on which the loop is marked. */
export function TimeControls({
  graphId,
  links,
  timeline,
}: FrameControlsProps & { timeline: Timeline }): ReactNode {
  const { times, unit } = timeline;
  const looped = timesInLoop(
    times,
    useView((state) => state.loop),
  );
  return (
    <>
      <PlayButton graphId={graphId} links={links} />
      <PointSlider
        label="Time"
        points={times}
        marked={looped === times ? undefined : looped}
        unit={unit}
        follow={following(graphId, () => frameOnShow(graphId, timeline))}
        onPick={(index) => setTime(graphId, times[index], links)}
      />
    </>
  );
}

export function SliceControls({
  graphId,
  slices,
}: {
  graphId: string;
  slices: NonNullable<Timeline['slices']>;
}): ReactNode {
  return (
    <>
      <span>Slice</span>
      <PointSlider
        label="Slice"
        points={slices.values}
        unit={slices.unit}
        follow={following(graphId, () =>
          Math.min(useView.getState().cards[graphId]?.slice ?? 0, slices.values.length - 1),
        )}
        onPick={(slice) => changeCard(graphId, { slice })}
      />
    </>
  );
}

export function FrameControls({ graphId, links }: FrameControlsProps): ReactNode {
  const timeline = useStaggered(
    graphId,
    useTimelines((timelines) => timelines[graphId]),
  );
  const pinned = useView((state) => state.cards[graphId]?.pinnedTime !== undefined);
  // Most graphs turn out to have frames, so the plot is drawn at its final size from the start.
  if (!timeline) return <ControlRow />;
  const { times, slices } = timeline;
  return (
    <>
      {times.length > 1 && (
        <ControlRow>
          <TimeControls graphId={graphId} links={links} timeline={timeline} />
          <IconButton
            label="Pin this frame"
            icon={IconPin}
            pressed={pinned}
            onClick={() =>
              changeCard(graphId, {
                pinnedTime: pinned ? undefined : times[frameOnShow(graphId, timeline)],
              })
            }
          />
        </ControlRow>
      )}
      {slices && (
        <ControlRow>
          <SliceControls graphId={graphId} slices={slices} />
        </ControlRow>
      )}
    </>
  );
}
