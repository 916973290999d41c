// WebLLM keeps its GPU device to itself. It only logs why one was lost, and leaves one allocated when a load fails.
import pLimit from 'p-limit';
import { wait } from '../wait.ts';

export type GpuFault = 'memory' | 'lost';

/** Calls on a lost device can fail a moment before the loss is reported. */
const REPORT_SECONDS = 0.25;
/** So that two loads are never given each other's device. */
const inTurn = pLimit(1);

export class DeviceWatch {
  fault?: GpuFault;
  private device?: GPUDevice;
  private isFreed = false;

  /** Runs `load`, and watches the device that it asks for. */
  async during(load: () => Promise<void>): Promise<void> {
    const { loading } = await inTurn(async () => {
      const adapters: { requestDevice: GPUAdapter['requestDevice'] } = GPUAdapter.prototype;
      const { requestDevice } = adapters;
      const granted = new Promise<GPUDevice>((resolve) => {
        adapters.requestDevice = async function (this: GPUAdapter, descriptor) {
          const device = await requestDevice.call(this, descriptor);
          resolve(device);
          return device;
        };
      });
      const started = load();
      await Promise.race([granted.then((device) => this.watch(device)), started.catch(() => undefined)]);
      adapters.requestDevice = requestDevice;
      return { loading: started };
    });
    await loading;
  }

  /** After a failure: whether the GPU caused it. */
  async blame(): Promise<GpuFault | undefined> {
    if (this.device) await Promise.race([this.device.lost, wait(REPORT_SECONDS)]);
    return this.fault;
  }

  /** A broken engine may fail half-way through `unload`, so the device is destroyed in any case. */
  async free(unload: () => Promise<void>): Promise<void> {
    this.isFreed = true;
    await unload().catch(() => undefined);
    this.device?.destroy();
  }

  private watch(device: GPUDevice): void {
    this.device = device;
    void device.lost.then(() => this.isFreed || (this.fault ??= 'lost'));
    // WebLLM opens error scopes only to allocate, and destroys the device if one catches anything.
    const popErrorScope = device.popErrorScope.bind(device);
    device.popErrorScope = async () => {
      const error = await popErrorScope();
      if (error) this.fault ??= 'memory';
      return error;
    };
  }
}
