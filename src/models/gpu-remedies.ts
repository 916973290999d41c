// What to do where WebGPU falls short. That depends on the browser and the system, and seldom on a driver.

export type GpuObstacle = 'absent' | 'no adapter' | 'low limit';

const ON_A_MAC = 'Use Chrome, Edge or Safari 26 for chat models.';
const ON_LINUX =
  'On Linux, Chrome has WebGPU for some graphics cards only, and chrome://gpu tells if yours is one.';
const ON_ANDROID = 'On Android, it takes Chrome, Android 12 or later, and a recent graphics chip.';

const USUAL: Record<GpuObstacle, string> = {
  absent: 'Try a current Chrome, Edge or Safari.',
  'no adapter': 'Turn on graphics acceleration in the browser’s settings, and restart the browser.',
  'low limit': 'Try a current Chrome or Edge. If it says the same, this GPU cannot run chat models.',
};

function inFirefox(obstacle: GpuObstacle, userAgent: string): string {
  if (userAgent.includes('Windows'))
    return obstacle === 'absent' ? 'Update Firefox: it has WebGPU from version 141.' : USUAL[obstacle];
  if (userAgent.includes('Android')) return `Firefox has no WebGPU on Android. ${ON_ANDROID}`;
  if (!userAgent.includes('Macintosh')) return `Firefox has no WebGPU on Linux. ${ON_LINUX}`;
  // Its user agent calls every Mac an Intel one.
  return obstacle === 'low limit'
    ? `Firefox sets this limit on Apple silicon, and no driver raises it. ${ON_A_MAC}`
    : `Firefox has no WebGPU on Intel Macs, and too little for WebLLM on Apple silicon. ${ON_A_MAC}`;
}

export function remedyFor(obstacle: GpuObstacle, userAgent: string): string {
  if (userAgent.includes('Firefox/')) return inFirefox(obstacle, userAgent);
  if (obstacle === 'low limit') return USUAL[obstacle];
  if (/iPhone|iPad/.test(userAgent)) return 'On an iPhone or iPad, every browser needs iOS 26 for it.';
  if (/Version\/.* Safari\//.test(userAgent) && !userAgent.includes('Android'))
    return 'It needs Safari 26 on macOS 26. On an older Mac, use Chrome or Edge.';
  if (userAgent.includes('Android')) return ON_ANDROID;
  return userAgent.includes('Linux') ? ON_LINUX : USUAL[obstacle];
}
