/** The entry of the model's process, and of each further thread in it. */
import { isMainThread, parentPort, workerData } from 'node:worker_threads';
import { ModelError, messageOf } from '../errors';
import { type Compiled, compile } from './compile';
import { help, type Post } from './cpu/crew';
import { Lane, Lanes } from './lanes';
import { probe } from './probe';
import type { Answer, Question, Reply, Request } from './protocol';
import { loadRuntime } from './runtime';
import { Batch } from './search/batch';

/** Answers are sent at most this often, in milliseconds, since a message costs more than a line. */
const DELIVERY_INTERVAL = 8;

/** An orderly exit would abort if another thread were inside onnxruntime. */
function quit(): void {
  process.kill(process.pid, 'SIGKILL');
}

function send(reply: Reply, then?: () => void): void {
  process.send!(reply, undefined, undefined, (error) => (error ? quit() : then?.()));
}

function serve(): void {
  let lanes: Lanes;
  let unanswered = 0;
  let ready: Answer[] = [];
  let timer: NodeJS.Timeout | undefined;

  const flush = () => {
    clearTimeout(timer);
    timer = undefined;
    send({ kind: 'answers', answers: ready });
    ready = [];
  };
  const deliver = (answers: readonly Answer[]) => {
    for (const answer of answers) ready.push(answer);
    unanswered -= answers.length;
    if (unanswered === 0) flush();
    else timer ??= setTimeout(flush, DELIVERY_INTERVAL);
  };

  process.on('disconnect', quit);
  process.on('uncaughtException', (error) =>
    send({ kind: 'failed', message: messageOf(error), lasting: error instanceof ModelError }, quit),
  );
  process.on('message', async (request: Request) => {
    if (request.kind === 'translate') {
      unanswered += request.questions.length;
      lanes.add(request.questions);
      return;
    }
    const runtime = await loadRuntime(request.setup.runtime);
    if (request.kind === 'probe') {
      send({ kind: 'probed', device: await probe(runtime, request.setup, request.inputs) });
      return;
    }
    const compiled = await compile(runtime, request.setup);
    lanes = await Lanes.open(runtime, compiled, deliver);
    send({ kind: 'ready', status: compiled.status });
  });
  if (!process.connected) quit();
}

/** A thread is a lane of its own, or one of a crew. */
async function assist(post: Post | { readonly compiled: Compiled }): Promise<void> {
  const runtime = await loadRuntime(post.compiled.setup.runtime);
  if ('board' in post) return help(runtime, post);
  const batch = await Batch.open(runtime, post.compiled);
  const lane = new Lane(batch, (report) => parentPort!.postMessage(report));
  parentPort!.on('message', (questions: readonly Question[]) => lane.feed(questions));
  lane.feed([]);
}

if (isMainThread) serve();
else void assist(workerData);
