/** The status of an answer whose text says that the server has no room to save anything. */
export const DISK_FULL = 507;
