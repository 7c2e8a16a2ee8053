// For a library that brings along code for servers.

import { Buffer } from "buffer/";

Object.assign(window, { Buffer, process: { env: {}, browser: true } });
