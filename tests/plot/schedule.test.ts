import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  afterEvent,
  decide,
  EMPTY_SCHEDULE,
  holdsPlayback,
  isOpening,
  needsFrame,
} from '../../src/web/plots/schedule.ts';
import { check } from './support.ts';

const PICTURE = { picture: {}, status: { retries: 0 } };
const FAILED = { status: { retries: 0 } };
const loading = (what, retries = 0) => ({ status: { loading: what, retries } });

/** A page of plots, whose keys count from 0, and a worker that answers when it is told to. */
class Page {
  schedule = EMPTY_SCHEDULE;
  /** The time that each plot should show. A plot without one has no size yet. */
  times = [];
  inFlight = [];

  constructor(...distances) {
    for (const distance of distances) this.move(this.attach(), distance);
  }

  tell(event) {
    this.schedule = afterEvent(this.schedule, event);
  }

  attach() {
    const key = this.times.push(0) - 1;
    this.tell({ type: 'attached', key });
    return key;
  }

  move(key, distance) {
    this.tell({ type: 'moved', distances: new Map([[key, distance]]) });
  }

  change(...keys) {
    for (const key of keys) this.times[key]++;
    this.tell({ type: 'changed' });
  }

  /** Returns the keys of the plots that go to the worker in the next frame. */
  send() {
    const { schedule, requests } = decide(this.schedule, (key) =>
      this.times[key] === undefined ? undefined : { id: `card ${key}`, time: this.times[key] },
    );
    this.schedule = schedule;
    this.inFlight.push(...requests.keys());
    return [...requests.keys()];
  }

  answer(reply = PICTURE) {
    const keys = this.inFlight.splice(0);
    this.tell({ type: 'answered', replies: new Map(reply ? keys.map((key) => [key, reply]) : []) });
  }

  draw(reply = PICTURE) {
    const keys = this.send();
    this.answer(reply);
    return keys;
  }
}

function openPage(...distances) {
  const page = new Page(...distances);
  while (needsFrame(page.schedule)) page.draw();
  return page;
}

test('plots in view get their first picture first, then near ones, and far ones never', () => {
  const page = new Page('near', 'visible', 'far', 'close');
  expect(isOpening(page.schedule)).toBe(true);
  expect(page.draw(loading('first'))).toEqual([1]);
  page.tell({ type: 'stale', cardId: 'card 1' });
  expect(page.draw()).toEqual([1]);
  expect(isOpening(page.schedule)).toBe(false);
  expect(page.draw()).toEqual([0, 3]);
  expect(page.draw()).toEqual([]);
});

test('a plot whose data fails does not keep the others waiting', () => {
  const page = new Page('visible', 'near');
  expect(page.draw(FAILED)).toEqual([0]);
  expect(page.draw()).toEqual([1]);
});

test('a plot waits until its size is known', () => {
  const page = new Page('visible');
  page.times[0] = undefined;
  expect(page.draw()).toEqual([]);
  page.times[0] = 0;
  page.change();
  expect(page.draw()).toEqual([0]);
});

test('plots out of view catch up only when the page has settled', () => {
  const page = openPage('near', 'visible');
  page.change(0, 1);
  expect(page.draw()).toEqual([1]);
  page.change(0, 1);
  page.tell({ type: 'settled' });
  expect(page.draw()).toEqual([1]);
  page.tell({ type: 'settled' });
  expect(page.draw()).toEqual([0]);
  expect(page.schedule.phase).toBe('idle');
});

test('changes during a drawing wait for it, and then go out as one', () => {
  const page = openPage('visible');
  page.change(0);
  expect(page.send()).toEqual([0]);
  page.change(0);
  page.tell({ type: 'stale', cardId: 'card 0' });
  expect(page.send()).toEqual([]);
  page.answer();
  expect(page.draw()).toEqual([0]);
  page.change();
  expect(page.draw()).toEqual([]);
});

test('a plot that comes back from afar is drawn again, since its data was released', () => {
  const page = openPage('visible', 'visible');
  page.move(0, 'near');
  page.move(1, 'far');
  page.move(0, 'visible');
  page.move(1, 'visible');
  expect(page.draw()).toEqual([1]);
});

test('playback waits for the frames of plots in view, unless their data is being retried', () => {
  const page = openPage('visible', 'visible');
  page.tell({ type: 'animated', isPlaying: true });
  page.change(0);
  page.draw(loading('frames'));
  expect(needsFrame(page.schedule)).toBe(true);
  const holds = (...ids) => ids.map((id) => holdsPlayback(page.schedule, id));
  expect(holds(undefined, 'card 0', 'card 1')).toEqual([true, true, false]);
  page.move(0, 'close');
  expect(holds(undefined)).toEqual([false]);
  page.move(0, 'visible');
  page.tell({ type: 'stale', cardId: 'card 0' });
  page.draw(loading('frames', 1));
  expect(holds(undefined)).toEqual([false]);
});

test('playback waits for the first picture of a plot that is about to scroll in', () => {
  const page = new Page('close');
  page.draw(loading('first'));
  expect(holdsPlayback(page.schedule)).toBe(true);
  page.move(0, 'near');
  expect(holdsPlayback(page.schedule)).toBe(false);
});

test('whatever happens, each change in view is drawn once, by one request at a time', () => {
  const step = fc.record({
    action: fc.constantFrom(
      'attach',
      'detach',
      'move',
      'move',
      'change',
      'change',
      'stale',
      'wake',
      'play',
      'settle',
      'frame',
      'frame',
      'frame',
      'answer',
      'answer',
    ),
    pick: fc.nat(99),
    distance: fc.constantFrom('visible', 'visible', 'close', 'near', 'far'),
    reply: fc.constantFrom(PICTURE, PICTURE, FAILED, loading('first'), loading('frames'), null),
  });
  check(
    fc.property(fc.array(step, { maxLength: 80, size: 'max' }), (steps) => {
      const page = new Page('visible', 'near');
      const distances = new Map([
        [0, 'visible'],
        [1, 'near'],
      ]);
      /** The plots that would look different from what the worker was last asked for. */
      let outdated = new Set([0, 1]);
      function frame() {
        const wasDrawing = page.inFlight.length > 0;
        const sent = page.send();
        if (wasDrawing) expect(sent).toEqual([]);
        for (const key of sent) {
          expect(['visible', 'close', 'near']).toContain(distances.get(key));
          expect(outdated.delete(key), `plot ${key} had changed`).toBe(true);
        }
      }
      const outdatedAt = (...wanted) =>
        [...outdated].filter((key) => wanted.includes(distances.get(key)));

      function runFrames() {
        for (let count = 0; count < 4 && needsFrame(page.schedule); count++) {
          frame();
          page.answer();
        }
        expect(needsFrame(page.schedule)).toBe(false);
      }

      /** Leaves the page alone, with only the frames that it asks for, and then rewinds it. */
      function expectAllDrawnInTheEnd() {
        const before = { schedule: page.schedule, inFlight: [...page.inFlight] };
        const outdatedBefore = new Set(outdated);
        page.tell({ type: 'animated', isPlaying: false });
        page.answer();
        runFrames();
        expect(outdatedAt('visible')).toEqual([]);
        page.tell({ type: 'settled' });
        runFrames();
        expect(outdatedAt('close', 'near')).toEqual([]);
        Object.assign(page, before);
        outdated = outdatedBefore;
      }

      for (const { action, pick, distance, reply } of steps) {
        const key = [...distances.keys()][pick % distances.size];
        if (action === 'attach' || key === undefined) {
          const added = page.attach();
          distances.set(added, 'unknown');
          outdated.add(added);
        } else if (action === 'detach') {
          page.tell({ type: 'detached', key });
          distances.delete(key);
        } else if (action === 'move') {
          page.move(key, distance);
          distances.set(key, distance);
          if (distance === 'far') outdated.add(key);
        } else if (action === 'change' || action === 'stale') {
          if (action === 'change') page.change(key);
          else page.tell({ type: 'stale', cardId: `card ${key}` });
          outdated.add(key);
        } else if (action === 'wake') page.change();
        else if (action === 'play') page.tell({ type: 'animated', isPlaying: pick % 2 === 0 });
        else if (action === 'settle') page.tell({ type: 'settled' });
        else if (action === 'frame') frame();
        else page.answer(reply);
        expectAllDrawnInTheEnd();
      }
    }),
  );
});
