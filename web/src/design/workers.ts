// A run in web workers. Players take shards of consecutive games, and one more worker counts the
// shards in order. What has been counted is therefore always the run's first games, however many
// players there are.
import { Cancelled, Engine } from "../engine/client";

/** How long a shard should take: long beside a message, short beside a person's patience. */
const SHARD_MS = 100;

export interface Shard {
  tallies: string;
  /** The games that have been counted with it. */
  counted: number;
  /** No later one is being played. */
  isLast: boolean;
}

export class Workers {
  private counter = new Engine();
  private players: Engine[];
  private isStopped = false;
  /** During a pause, what wakes the players. */
  private sleepers?: (() => void)[];

  constructor(mostPlayers: number) {
    const length = Math.min(navigator.hardwareConcurrency || 1, mostPlayers);
    this.players = Array.from({ length }, () => new Engine());
  }

  askCounter<Answer>(request: string, fields: object): Promise<Answer> {
    return this.call(this.counter, request, fields);
  }

  async tellPlayers(request: string, fields: object): Promise<void> {
    await Promise.all(this.players.map((player) => this.call(player, request, fields)));
  }

  /** Plays and counts the run that every worker has begun. */
  async play(games: number, onCounted: (shard: Shard) => unknown): Promise<void> {
    let next = 0;
    let counting: Promise<unknown> = Promise.resolve();
    const count = async (shard: Promise<string>, counted: number, earlier: Promise<unknown>) => {
      const [tallies] = await Promise.all([shard, earlier]);
      await this.askCounter("add", { tallies });
      return onCounted({ tallies, counted, isLast: counted === next });
    };
    const work = async (player: Engine, fail: (error: unknown) => void) => {
      for (let size = 1; next < games;) {
        if (this.sleepers) {
          await new Promise<void>((wake) => this.sleepers?.push(wake));
          continue;
        }
        const [from, to, start] = [next, Math.min(next + size, games), performance.now()];
        const shard = this.call<string>(player, "play", { from, to });
        [next, counting] = [to, count(shard, to, counting)];
        counting.catch(fail);
        await shard;
        size = Math.ceil(size * Math.min(8, SHARD_MS / (performance.now() - start)));
      }
    };
    await new Promise((done, fail) => {
      Promise.all(this.players.map((player) => work(player, fail))).then(done, fail);
    });
    await counting;
  }

  pause(isPaused: boolean): void {
    if (!isPaused) for (const wake of this.sleepers ?? []) wake();
    this.sleepers = isPaused ? (this.sleepers ?? []) : undefined;
  }

  dismissPlayers(): void {
    for (const player of this.players.splice(0)) player.cancel();
  }

  /** Every request, open or later, is rejected with `Cancelled`. */
  stop(): void {
    this.isStopped = true;
    this.dismissPlayers();
    this.counter.cancel();
  }

  /** A request to a cancelled engine would start its worker again. */
  private call<Answer>(engine: Engine, request: string, fields: object): Promise<Answer> {
    if (this.isStopped) return Promise.reject(new Cancelled());
    return engine.call("design", request, fields);
  }
}
