import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { plasmaOutline } from '../../src/geometry/replica/plasmaOutline.ts';
import { measurePlate, plateFrom } from '../../src/geometry/replica/plates.ts';
import { ELEMENT_NAMES } from '../../src/model/replica/elements.ts';
import { DEFAULT_PLASMA_SHAPE, EMPTY_REPLICA, newShape } from '../../src/model/replica/replica.ts';
import { writeReplica } from '../../src/model/replica/write.ts';
import { toggleBuilding } from '../../src/web/builder/editor/building.ts';
import * as commands from '../../src/web/builder/editor/commands.ts';
import { cancel } from '../../src/web/builder/editor/pointer.ts';
import {
  panned,
  toPixel,
  toPosition,
  zoomed,
  INITIAL_VIEW,
} from '../../src/web/builder/editor/view.ts';
import { driver, pairs, read, rectangle, smallMachine } from './support.ts';

afterEach(() => vi.useRealTimers());

const withCoil = () => {
  const user = driver([newShape('coil', rectangle(100, 100, 100, 50))]);
  user.click([150, 125]);
  return user;
};

describe('building', () => {
  test('each kind ends after its own clicks', () => {
    const user = driver();
    user.draw('coil', [10, 10], [50, 10], [60, 40]);
    user.draw('probe', [0, 0], [0, 30]);
    user.draw('loop', [5, 6]);
    user.draw('limiter', [100, 100], [200, 100], [200, 200], [102, 101]);
    expect(user.shapes().map(pairs)).toEqual([
      [
        [10, 10],
        [50, 10],
        [60, 40],
        [20, 40],
      ],
      [
        [0, 0],
        [0, 30],
      ],
      [[5, 6]],
      [
        [100, 100],
        [200, 100],
        [200, 200],
      ],
    ]);
    for (const { id } of user.shapes()) expect(id).toMatch(/^[0-9A-Z]{8}$/);
  });

  test('Escape and the same button give up, and there is one limiter', () => {
    const user = driver([newShape('limiter', rectangle(0, 0, 50, 50))]);
    user.draw('vessel', [100, 100], [200, 100]);
    cancel(user.editor);
    user.draw('coil', [10, 10]);
    toggleBuilding(user.editor, 'coil');
    user.draw('limiter', [100, 100], [200, 100], [200, 200], [100, 100]);
    commands.selectAll(user.editor);
    commands.copy(user.editor);
    commands.paste(user.editor);
    expect(user.shapes()).toHaveLength(1);
    expect(user.editor.getState().history.past).toEqual([]);
  });

  test('snapping lays a plate against another', () => {
    const user = driver([newShape('passive', rectangle(100.3, 100.7, 50, 50))]);
    user.editor.setState(({ options }) => ({ options: { ...options, snap: true } }));
    user.draw('passive', [153, 103], [148, 149], [203, 152]);
    expect(pairs(user.shapes()[1]).slice(0, 3)).toEqual([
      [150.3, 100.7],
      [150.3, 150.7],
      [200, 150],
    ]);
  });
});

describe('selecting and dragging', () => {
  test('clicks, Shift-clicks and a box select', () => {
    const user = driver(smallMachine());
    user.click([90, 0]);
    user.click([790, 230], { shift: true });
    expect(user.selected()).toEqual([2, 5]);
    user.click([400, 0]);
    expect(user.selected()).toEqual([1]);
    user.drag([850, 600], [250, 100]);
    expect(user.selected()).toEqual([3, 5]);
    user.editor.setState(({ view }) => ({ view: { ...view, zoom: 5 } }));
    user.drag([900, 0], [903, 0]);
    expect(user.selected()).toEqual([3, 5]);
  });

  test.each([
    [{}, [130, 140]],
    [{ alt: true }, [100, 140]],
    [{ meta: true }, [130, 100]],
  ])('a drag with %j', (keys, corner) => {
    const user = withCoil();
    user.drag([150, 125], [180, 165], keys);
    expect(pairs(user.shapes()[0])[0]).toEqual(corner);
  });

  test('Escape puts a drag back', () => {
    const user = withCoil();
    const before = user.shapes();
    user.hold([150, 125], [300, 300]);
    expect(user.shapes()).not.toEqual(before);
    cancel(user.editor);
    expect(user.shapes()).toBe(before);
  });

  test('resizing stops at 10, keeps the aspect with Shift, and the handle turns it', () => {
    const user = withCoil();
    user.drag([212, 162], [312, 170], { shift: true });
    expect(pairs(user.shapes()[0])[2]).toEqual([300, 200]);
    user.drag([312, 150], [0, 150]);
    expect(pairs(user.shapes()[0])[2]).toEqual([110, 200]);
    user.drag([105 + 5 + 35, 150], [105, 300]);
    expect(pairs(user.shapes()[0])[0]).toEqual([155, 145]);
  });

  test('a dragged corner leaves a parallelogram', () => {
    const user = withCoil();
    user.drag([200, 150], [230, 190]);
    expect(pairs(user.shapes()[0])).toEqual([
      [100, 100],
      [230, 100],
      [230, 190],
      [100, 190],
    ]);
    const flat = plateFrom({ ...measurePlate(user.shapes()[0].points), angle: 500 });
    expect(measurePlate(flat).angle).toBeCloseTo(180);
  });

  test('Alt-click adds and removes points within the rules', () => {
    const user = driver([newShape('vessel', rectangle(100, 100, 200, 200))]);
    const curves = () =>
      user
        .shapes()[0]
        .points.map(({ isCurveControl }) => Number(isCurveControl))
        .join('');
    user.click([200, 85], { alt: true, shift: true });
    user.click([250, 92], { alt: true, shift: true });
    user.click([200, 330], { alt: true });
    expect(curves()).toBe('01000');
    user.drag([200, 85], [240, 50], { shift: true });
    expect(pairs(user.shapes()[0])[1]).toEqual([200, 50]);
    user.click([300, 300], { alt: true });
    user.click([100, 300], { alt: true });
    expect(curves()).toBe('0100');
  });

  test('copies of a named coil get names of their own', () => {
    const user = driver([newShape('coil', rectangle(100, 100, 50, 50), { name: 'PF1' })]);
    commands.selectAll(user.editor);
    for (const command of [commands.copy, commands.paste, commands.paste, commands.mirrorSelection])
      command(user.editor);
    expect(user.shapes().map(({ metadata }) => metadata.name)).toEqual([
      'PF1',
      'PF1 copy',
      'PF1 copy 2',
      'PF1 copy 3',
    ]);
  });

  test('copies are offset by 20, and mirrored ones can share a circuit', () => {
    const user = withCoil();
    commands.copy(user.editor);
    commands.paste(user.editor);
    commands.paste(user.editor);
    commands.mirrorSelection(user.editor);
    expect(user.shapes().map((shape) => pairs(shape)[0])).toEqual([
      [100, 100],
      [120, 80],
      [140, 60],
      [140, -60],
    ]);
    commands.selectAll(user.editor);
    commands.joinIntoCircuit(user.editor);
    expect(writeReplica(user.editor.getState().replica).separatrix.circuits).toEqual([
      { name: 'Circuit 1', coils: [0, 1, 2, 3].map((shape) => ({ shape, winding: 1 })) },
    ]);
  });
});

describe('undo', () => {
  const at = fc
    .tuple(fc.integer({ min: 0, max: 80 }), fc.integer({ min: -50, max: 50 }))
    .map(([x, y]) => [10 * x, 10 * y]);
  const keys = fc.record({ shift: fc.boolean(), alt: fc.boolean() }, { requiredKeys: [] });
  const plain = fc.constantFrom(
    commands.deleteSelection,
    commands.copy,
    commands.paste,
    commands.mirrorSelection,
    commands.selectAll,
    commands.joinIntoCircuit,
  );
  const action = fc.oneof(
    fc.tuple(at, keys).map((given) => (user) => user.click(...given)),
    fc.tuple(at, at, keys).map((given) => (user) => user.drag(...given)),
    fc.tuple(at, at, plain).map(([from, to, command]) => (user) => {
      user.hold(from, to);
      command(user.editor);
      cancel(user.editor);
    }),
    fc.tuple(fc.constantFrom(...ELEMENT_NAMES), at, at, at).map(([element, a, b, c]) => (user) => {
      user.draw(element, a, b, c, a);
      if (user.editor.getState().tool.name !== 'idle') cancel(user.editor);
    }),
    plain.map((command) => (user) => command(user.editor)),
    fc.constant((user) => commands.rotateSelection(user.editor, 30)),
    fc.constant((user) => commands.nudge(user.editor, { x: 1, y: 10 })),
    fc.constant((user) => commands.replaceReplica(user.editor, EMPTY_REPLICA)),
  );

  test('any edits undo and redo one by one, and always leave a file that reads back', () => {
    vi.useFakeTimers();
    fc.assert(
      fc.property(fc.array(action, { maxLength: 40, size: 'max' }), (actions) => {
        const user = driver(smallMachine());
        const present = () => user.editor.getState().replica;
        const states = [present()];
        for (const act of actions) {
          act(user);
          vi.advanceTimersByTime(600);
          if (present() !== states.at(-1)) states.push(present());
        }
        const written = writeReplica(present());
        expect(writeReplica(read(written)).shapes).toEqual(written.shapes);
        for (const state of states.toReversed().slice(1)) {
          commands.undo(user.editor);
          expect(present()).toBe(state);
        }
        for (const state of states.slice(1)) {
          commands.redo(user.editor);
          expect(present()).toBe(state);
        }
      }),
      { seed: 8, numRuns: 150 },
    );
  });

  test('while a polygon is drawn, its points are taken back and restored one by one', () => {
    const user = driver();
    user.draw('limiter', [100, 100], [300, 100], [300, 300], [999, 999]);
    for (const command of [commands.undo, commands.undo, commands.redo]) command(user.editor);
    user.click([100, 300]);
    commands.redo(user.editor);
    user.click([100, 100]);
    expect(pairs(user.shapes()[0]).flat()).toEqual([100, 100, 300, 100, 300, 300, 100, 300]);
  });

  test('nudges within half a second are one step, and 100 steps are kept', () => {
    vi.useFakeTimers();
    const user = withCoil();
    for (let burst = 0; burst < 120; burst++) {
      for (const pause of [400, 600]) {
        commands.nudge(user.editor, { x: 1, y: 0 });
        vi.advanceTimersByTime(pause);
      }
    }
    for (let i = 0; i < 200; i++) commands.undo(user.editor);
    expect(pairs(user.shapes()[0])[0]).toEqual([140, 100]);
  });
});

test('the view zooms about the pointer within its limits, and fits a large machine beyond them', () => {
  const pointer = { left: 300, top: 200 };
  const close = zoomed(INITIAL_VIEW, 99, pointer);
  expect([close.zoom, zoomed(INITIAL_VIEW, 0).zoom]).toEqual([15, 0.1]);
  expect(toPosition(close, pointer)).toEqual(toPosition(INITIAL_VIEW, pointer));
  expect(panned(INITIAL_VIEW, 500, 0).panX).toBe(50);

  const user = driver([newShape('coil', rectangle(1000, -7500, 11_000, 15_000))]);
  commands.fitToView(user.editor);
  const { view } = user.editor.getState();
  expect(toPixel(view, { x: 6500, y: 7500 })).toEqual({
    left: expect.closeTo(400),
    top: expect.closeTo(56),
  });
});

test('the plasma outline passes through its four extremes', () => {
  const outline = plasmaOutline(DEFAULT_PLASMA_SHAPE);
  expect(outline).toHaveLength(201);
  const extremes = [0, 50, 100, 150].map((i) => [outline[i].x, outline[i].y]);
  expect(extremes).toEqual(
    [
      [350, 250],
      [230, 370],
      [150, 250],
      [200, 120],
    ].map((point) => point.map((value) => expect.closeTo(value))),
  );
});
