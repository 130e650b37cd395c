import { expose } from 'comlink';
import { createPythonService } from '../src/notebook/kernel/service.ts';

expose(createPythonService((json) => postMessage(json)));
