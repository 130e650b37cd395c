import { Affix, Paper, Text } from '@mantine/core';
import { quantile } from 'd3-array';
import { useEffect, useState, type ReactNode } from 'react';
import { stage, type DrawTiming } from '../plots/stage.ts';

const REFRESH_MS = 1000;

function describe(timings: DrawTiming[], elapsedMs: number): string {
  const drawMs = (fraction: number): string =>
    quantile(timings, fraction, ({ ms }) => ms)!.toFixed(1);
  const rate = ((1000 * timings.length) / elapsedMs).toFixed(0);
  return `${rate} frames/s · ${timings.at(-1)!.plots} plots · drawn in ${drawMs(0.5)} ms, 95% in ${drawMs(0.95)} ms`;
}

/** Lets users measure their own graphics card. The last reading stays while nothing is drawn. */
export function FrameTimes(): ReactNode {
  const [reading, setReading] = useState('Play or zoom to measure frame times');
  useEffect(() => {
    let timings: DrawTiming[] = [];
    let since = performance.now();
    stage().onDrawn = (timing) => timings.push(timing);
    const timer = setInterval(() => {
      const now = performance.now();
      if (timings.length > 1) setReading(describe(timings, now - since));
      timings = [];
      since = now;
    }, REFRESH_MS);
    return () => {
      stage().onDrawn = undefined;
      clearInterval(timer);
    };
  }, []);
  return (
    <Affix position={{ bottom: 16, left: 'calc(var(--shell-nav-width) + 16px)' }} zIndex={130}>
      <Paper withBorder shadow="sm" px="sm" py={4} role="timer" aria-label="Frame times">
        <Text size="xs" style={{ fontVariantNumeric: 'tabular-nums' }}>
          {reading}
        </Text>
      </Paper>
    </Affix>
  );
}
