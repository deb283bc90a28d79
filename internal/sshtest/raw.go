package sshtest

import (
	"bufio"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"math/big"
	"net"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
)

// A Raw is a client that sends whatever packets it is told to, which the library's client will not.
type Raw struct {
	net.Conn
	cipher cipher.AEAD
	nonce  []byte
}

// Stage is how far a Raw has come.
type Stage int

// The stages at which the server has a different reader of packets.
const (
	BeforeService Stage = iota
	DuringLogin
	AfterLogin
)

// NewRaw exchanges keys over socket, and goes on to stage.
func NewRaw(socket net.Conn, stage Stage) (*Raw, error) {
	const greeting = "SSH-2.0-raw"
	const kexInit, newKeys, kexStart, serviceRequest, login = 20, 21, 30, 5, 50
	r, in := &Raw{Conn: socket}, bufio.NewReader(socket)
	offer := slices.Concat([]byte{
		kexInit,
	}, make([]byte, 16), sized("curve25519-sha256", "ssh-ed25519", ssh.CipherAES128GCM, ssh.CipherAES128GCM,
		ssh.HMACSHA256, ssh.HMACSHA256, "none", "none", "", ""), make([]byte, 5))
	key, _ := ecdh.X25519().GenerateKey(rand.Reader) // never fails
	public := string(key.PublicKey().Bytes())
	_, _ = io.WriteString(socket, greeting+"\r\n") // a failure shows in the reads
	_ = r.Send(offer, append([]byte{kexStart}, sized(public)...))
	theirGreeting, _ := in.ReadString('\n')
	theirOffer := readPacket(in, 0)
	var reply struct {
		HostKey           string `sshtype:"31"`
		Public, Signature string
	}
	if err := ssh.Unmarshal(readPacket(in, 0), &reply); err != nil {
		return nil, err
	}
	readPacket(in, 0) // their newKeys
	theirPublic, err := ecdh.X25519().NewPublicKey([]byte(reply.Public))
	if err != nil {
		return nil, err
	}
	shared, _ := key.ECDH(theirPublic)
	secret := ssh.Marshal(struct{ K *big.Int }{new(big.Int).SetBytes(shared)})
	said := sized(greeting, strings.TrimSpace(theirGreeting), string(offer),
		string(theirOffer), reply.HostKey, public, reply.Public)
	exchange := sha256.Sum256(append(said, secret...))
	derive := func(letter byte) []byte {
		sum := sha256.Sum256(slices.Concat(secret, exchange[:], []byte{letter}, exchange[:]))
		return sum[:]
	}
	err = r.Send([]byte{newKeys})
	block, _ := aes.NewCipher(derive('C')[:16])
	r.cipher, _ = cipher.NewGCM(block)
	r.nonce = derive('A')[:12]
	steps := [][]byte{
		append([]byte{serviceRequest}, sized("ssh-userauth")...),
		append([]byte{login}, sized("ann", "ssh-connection", "none")...),
	}
	for _, step := range steps[:stage] {
		err = r.Send(step)
		readPacket(in, r.cipher.Overhead())
	}
	return r, err
}

// Send sends packets in one write.
func (r *Raw) Send(packets ...[]byte) error {
	var wire []byte
	for _, packet := range packets {
		const padding = 4 // the least, to make packets as small as they can be
		body := slices.Concat([]byte{padding}, packet, make([]byte, padding))
		length := binary.BigEndian.AppendUint32(nil, uint32(len(body)))
		if r.cipher != nil {
			body = r.cipher.Seal(nil, r.nonce, body, length)
			binary.BigEndian.PutUint64(r.nonce[4:], binary.BigEndian.Uint64(r.nonce[4:])+1)
		}
		wire = append(append(wire, length...), body...)
	}
	_, err := r.Write(wire)
	return err
}

// Ping is the packet with which OpenSSH hides the timing of keys. The server sends its data back.
func Ping(size int) []byte { return append([]byte{192}, sized(strings.Repeat("x", size))...) }

// Invalid is count packets that break the protocol at every stage.
func Invalid(count int) [][]byte { return slices.Repeat([][]byte{{200}}, count) }

// readPacket returns a plain packet's payload. An encrypted one, with its tag, is only skipped.
func readPacket(in io.Reader, tag int) []byte {
	var length uint32
	_ = binary.Read(in, binary.BigEndian, &length)
	body, _ := io.ReadAll(io.LimitReader(in, int64(length)+int64(tag)))
	if tag > 0 || len(body) == 0 || int(body[0]) >= len(body) {
		return nil
	}
	return body[1 : len(body)-int(body[0])]
}

func sized(texts ...string) (wire []byte) {
	for _, text := range texts {
		wire = append(binary.BigEndian.AppendUint32(wire, uint32(len(text))), text...)
	}
	return wire
}
