// Colyseus at its cheapest: large rooms with no state, which return each message to its sender.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

class Echo extends Room {
  maxClients = 100;

  onCreate() {
    this.onMessage("move", (client, move) => client.send("move", move));
  }
}

const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("echo", Echo);
await server.listen(0, "127.0.0.1");
console.log(`http://127.0.0.1:${transport.server.address().port}`);
