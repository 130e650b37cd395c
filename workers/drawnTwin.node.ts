import { makeTwin } from '../src/server/replicas/twinThread.ts';
import { serve } from '../src/server/threads/inThread.ts';

serve({ makeTwin });
