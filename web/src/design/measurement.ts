// A fairness run in web workers. Players take shards of consecutive games, and one more worker
// counts the shards in order. What has been counted is therefore always the run's first games,
// however many players there are.
import { Cancelled, Engine, Refusal } from "../engine/client";
import type { Design, Report } from "./types";

const MAX_PLAYERS = 8;
/** How long a shard should take: long beside a message, short beside a person's patience. */
const SHARD_MS = 100;
const REPORT_MS = 200;

export interface Watcher {
  onReport(report: Report): void;
  onProblem(refusal: Refusal): void;
}

export class Measurement {
  private counter = new Engine();
  private players: Engine[] = [];
  private gamesAsked = 0;
  /** The first game that no player has taken. */
  private next = 0;
  /** Settles once every shard that has been taken is counted. */
  private counted = Promise.resolve();
  private lastReport = 0;
  private isPaused = false;
  private isStopped = false;
  /** Wakes the players that wait for the pause to end. */
  private sleepers: (() => void)[] = [];

  constructor(
    private design: Design,
    private watcher: Watcher,
  ) {
    this.run().catch(this.fail);
  }

  pause(isPaused: boolean): void {
    this.isPaused = isPaused;
    if (!isPaused) for (const wake of this.sleepers.splice(0)) wake();
  }

  rename(name: string): void {
    if (name === this.design.name) return;
    this.design = { ...this.design, name };
    this.report().catch(this.fail);
  }

  /** The JSON of `kings fairness`. */
  results(name: string): Promise<string> {
    this.rename(name);
    return this.call(this.counter, "results", { design: this.design });
  }

  /** The command that plays the games counted so far. */
  async command(name: string): Promise<string> {
    this.design = { ...this.design, name };
    return (await this.report()).command;
  }

  stop(): void {
    this.isStopped = true;
    for (const engine of [this.counter, ...this.players]) engine.cancel();
  }

  private async run(): Promise<void> {
    await this.call(this.counter, "start", { design: this.design });
    await this.report();
    const count = Math.min(navigator.hardwareConcurrency || 1, MAX_PLAYERS);
    this.players = Array.from({ length: count }, () => new Engine());
    await Promise.all(this.players.map((player) => this.play(player)));
  }

  private async play(player: Engine): Promise<void> {
    await this.call(player, "start", { design: this.design });
    for (let size = 1; this.next < this.gamesAsked;) {
      if (this.isPaused) {
        await new Promise<void>((wake) => this.sleepers.push(wake));
        continue;
      }
      const [from, to] = [this.next, Math.min(this.next + size, this.gamesAsked)];
      const start = performance.now();
      const shard = this.call<string>(player, "play", { from, to });
      this.next = to;
      this.counted = Promise.all([shard, this.counted])
        .then(([tallies]) => this.count(tallies, to))
        .catch(this.fail);
      await shard;
      size = Math.ceil(size * Math.min(8, SHARD_MS / (performance.now() - start)));
    }
    player.cancel();
  }

  private async count(tallies: string, to: number): Promise<void> {
    await this.call(this.counter, "add", { tallies });
    const isLastTaken = to === this.next;
    if (isLastTaken || performance.now() - this.lastReport > REPORT_MS) await this.report();
  }

  private async report(): Promise<Report> {
    const report = await this.call<Report>(this.counter, "report", { design: this.design });
    [this.gamesAsked, this.lastReport] = [report.gamesAsked, performance.now()];
    this.watcher.onReport(report);
    return report;
  }

  /** A request to a cancelled engine would start its worker again. */
  private call<Answer>(engine: Engine, request: string, fields: object): Promise<Answer> {
    if (this.isStopped) return Promise.reject(new Cancelled());
    return engine.call("design", request, fields);
  }

  private fail = (error: unknown): void => {
    if (this.isStopped) return;
    this.stop();
    this.watcher.onProblem(Refusal.of(error));
  };
}
