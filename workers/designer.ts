import { expose } from 'comlink';
import { createDesigner } from '../src/web/scenarios/design/designer.ts';

expose(createDesigner());
