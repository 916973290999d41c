import { remedyFor } from './gpu-remedies.ts';

export interface Adapter {
  available: true;
  f16: boolean;
  /** The CPU imitates a GPU. */
  software: boolean;
  name: string;
  limits: Record<string, number>;
  /** A guess at the memory that a model may take. No browser tells what is free. */
  likelyBytes: number;
}
export type GpuSupport = Adapter | { available: false; reason: string; remedy: string };

// WebLLM refuses an adapter below these.
const NEEDED_LIMITS = {
  maxComputeWorkgroupStorageSize: 32 * 1024,
  maxStorageBuffersPerShaderStage: 10,
} as const;

const LIMITS_SHOWN = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxComputeWorkgroupStorageSize',
  'maxComputeInvocationsPerWorkgroup',
  'maxStorageBuffersPerShaderStage',
] as const;

/** Only Chromium tells the machine's memory. */
const USUAL_GIGABYTES = 6;
/** A GPU that shares the machine's memory may have about this much of it. */
const GPU_SHARE = { computer: 0.5, phone: 0.25 };
/** A weak GPU gives itself away by a small largest buffer. */
const BUFFERS_IN_MEMORY = 4;
const FAST_PATH_BYTES = 0.5e9;

export const mayHold = ({ likelyBytes }: Adapter, modelBytes: number): boolean =>
  modelBytes + FAST_PATH_BYTES <= likelyBytes;

const unavailable = (reason: string, remedy: string): GpuSupport => ({ available: false, reason, remedy });

export async function probeGpu(): Promise<GpuSupport> {
  const { navigator, isSecureContext } = globalThis as {
    navigator?: { gpu?: GPU; userAgent?: string; deviceMemory?: number };
    isSecureContext?: boolean;
  };
  const userAgent = navigator?.userAgent ?? '';
  if (!navigator?.gpu) {
    return isSecureContext === false
      ? unavailable('WebGPU needs a secure page.', 'Open it over HTTPS, or from localhost.')
      : unavailable('WebGPU is not available here.', remedyFor('absent', userAgent));
  }
  // The same request as WebLLM's, so that both get the same adapter.
  const adapter = await navigator.gpu
    .requestAdapter({ powerPreference: 'high-performance' })
    .catch(() => null);
  if (!adapter) {
    return unavailable('WebGPU found no usable graphics adapter.', remedyFor('no adapter', userAgent));
  }
  for (const [name, needed] of Object.entries(NEEDED_LIMITS)) {
    const limit = adapter.limits[name as keyof typeof NEEDED_LIMITS];
    if (limit < needed) {
      return unavailable(
        `This WebGPU adapter's ${name} is ${limit}, and models need ${needed}.`,
        remedyFor('low limit', userAgent),
      );
    }
  }
  const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
  const share = GPU_SHARE[/Mobile|Android/.test(userAgent) ? 'phone' : 'computer'];
  const shared = (navigator.deviceMemory ?? USUAL_GIGABYTES) * 2 ** 30 * share;
  return {
    available: true,
    f16: adapter.features.has('shader-f16'),
    software: isFallbackAdapter === true,
    name: [vendor, architecture, description].filter(Boolean).join(' ') || 'Unnamed adapter',
    limits: Object.fromEntries(LIMITS_SHOWN.map((name) => [name, adapter.limits[name]])),
    likelyBytes: isFallbackAdapter ? 0 : Math.min(shared, BUFFERS_IN_MEMORY * adapter.limits.maxBufferSize),
  };
}
