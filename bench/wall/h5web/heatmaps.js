// This runs in the peer's page. It shows `window.maps`, and sets `window.showFrame`.
import '@h5web/lib/styles.css';
import { HeatmapVis } from '@h5web/lib';
import { useFrame } from '@react-three/fiber';
import ndarray from 'ndarray';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';

/** H5Web draws only on demand, so this is called just when a new frame is about to be drawn. */
function Drawn({ onDrawn }) {
  useFrame(onDrawn);
  return null;
}

window.showHeatmaps = ({ boxes, ranges, r, z }) => {
  const abscissaParams = { label: 'R (m)', value: r };
  const ordinateParams = { label: 'Z (m)', value: z };
  const painters = boxes.map(({ x, y, width, height }, index) => {
    const element = document.body.appendChild(document.createElement('div'));
    element.style.cssText = `position: absolute; display: flex; left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    const root = createRoot(element);
    return (frame) =>
      new Promise((onDrawn) => {
        const props = {
          dataArray: ndarray(window.maps[index][frame], [z.length, r.length]),
          domain: ranges[index],
          colorMap: 'Turbo',
          abscissaParams,
          ordinateParams,
        };
        root.render(createElement(HeatmapVis, props, createElement(Drawn, { onDrawn })));
      });
  });
  window.showFrame = async (frame) =>
    void (await Promise.all(painters.map((paint) => paint(frame))));
  return window.showFrame(0);
};
