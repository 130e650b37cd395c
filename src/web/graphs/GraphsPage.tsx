import type { ReactNode } from 'react';

export default function GraphsPage(): ReactNode {
  return <h1>Graphs</h1>;
}
