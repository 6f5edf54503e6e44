import { serve } from '../platform/threads/thread.js';
import { makeEntries } from './make-entries.js';

serve(makeEntries);
