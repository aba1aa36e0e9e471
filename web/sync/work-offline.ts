/** The local setting that holds every drain but a forced one. */
export const WORK_OFFLINE = 'workOffline';
