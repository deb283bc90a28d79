"""Usage: paramiko_game.py PORT password|key COMMAND. Pipes standard input into a game."""
import sys

import paramiko

port, method, command = sys.argv[1:]
login = {"password": "anything"} if method == "password" else {"pkey": paramiko.RSAKey.generate(2048)}
with paramiko.SSHClient() as client:
    client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
    client.connect("127.0.0.1", int(port), "ann", allow_agent=False, look_for_keys=False, **login)
    stdin, stdout, _ = client.exec_command(command)
    stdin.write(sys.stdin.read())
    stdin.close()
    sys.stdout.buffer.write(stdout.read())
    sys.exit(stdout.channel.recv_exit_status())
